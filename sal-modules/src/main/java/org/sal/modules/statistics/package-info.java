/** What stands out from the alerts' own history. */
@NullMarked
package org.sal.modules.statistics;

import org.jspecify.annotations.NullMarked;
