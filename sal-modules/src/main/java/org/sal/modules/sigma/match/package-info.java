/** Conditions on events, and their evaluation over columns. */
@NullMarked
package org.sal.modules.sigma.match;

import org.jspecify.annotations.NullMarked;
