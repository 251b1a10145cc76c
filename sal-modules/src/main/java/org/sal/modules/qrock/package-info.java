/** Clusters as the components of the neighbour graph. */
@NullMarked
package org.sal.modules.qrock;

import org.jspecify.annotations.NullMarked;
