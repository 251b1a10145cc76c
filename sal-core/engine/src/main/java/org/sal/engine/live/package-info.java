/** Correlation over a store that keeps growing, and what analysts make of its incidents. */
@NullMarked
package org.sal.engine.live;

import org.jspecify.annotations.NullMarked;
