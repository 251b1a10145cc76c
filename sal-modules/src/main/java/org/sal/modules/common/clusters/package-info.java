/** What ROCK and QROCK share: the neighbour relation, its components, and how a cluster is told. */
@NullMarked
package org.sal.modules.common.clusters;

import org.jspecify.annotations.NullMarked;
