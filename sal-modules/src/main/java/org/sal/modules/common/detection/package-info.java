/** What the modules that raise alerts have in common. */
@NullMarked
package org.sal.modules.common.detection;

import org.jspecify.annotations.NullMarked;
