/** What a store implements. */
@NullMarked
package org.sal.engine.store;

import org.jspecify.annotations.NullMarked;
