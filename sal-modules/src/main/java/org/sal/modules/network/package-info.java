/** The graph of possible attack steps, which attack-graph and hmm both walk. */
@NullMarked
package org.sal.modules.network;

import org.jspecify.annotations.NullMarked;
