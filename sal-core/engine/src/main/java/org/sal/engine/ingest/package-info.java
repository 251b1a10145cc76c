/** From paths to events, on every core. */
@NullMarked
package org.sal.engine.ingest;

import org.jspecify.annotations.NullMarked;
