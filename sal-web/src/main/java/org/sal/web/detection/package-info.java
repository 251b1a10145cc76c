/** The routes of rules and feeds. */
@NullMarked
package org.sal.web.detection;

import org.jspecify.annotations.NullMarked;
