/** Clusters by common neighbours. */
@NullMarked
package org.sal.modules.rock;

import org.jspecify.annotations.NullMarked;
