/** The transports that bring events to the server. */
@NullMarked
package org.sal.web.inputs;

import org.jspecify.annotations.NullMarked;
