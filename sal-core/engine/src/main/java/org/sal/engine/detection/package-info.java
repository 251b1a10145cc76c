/** A server's rules and feeds, and the alerts that they raise. */
@NullMarked
package org.sal.engine.detection;

import org.jspecify.annotations.NullMarked;
