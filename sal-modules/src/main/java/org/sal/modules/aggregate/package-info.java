/** Repeated events, folded into one. */
@NullMarked
package org.sal.modules.aggregate;

import org.jspecify.annotations.NullMarked;
