/** Imports files into a durable store, each record exactly once. */
@NullMarked
package org.sal.engine.imports;

import org.jspecify.annotations.NullMarked;
