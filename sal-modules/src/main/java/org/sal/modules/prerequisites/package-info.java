/** Scenarios in which each alert prepares for the next. */
@NullMarked
package org.sal.modules.prerequisites;

import org.jspecify.annotations.NullMarked;
