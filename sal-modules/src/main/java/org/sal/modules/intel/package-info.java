/** Indicators from threat intelligence feeds. */
@NullMarked
package org.sal.modules.intel;

import org.jspecify.annotations.NullMarked;
