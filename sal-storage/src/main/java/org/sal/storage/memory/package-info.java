/** Events in memory, as immutable segments of encoded columns. */
@NullMarked
package org.sal.storage.memory;

import org.jspecify.annotations.NullMarked;
