/** Syslog headers, and the messages of common programs. */
@NullMarked
package org.sal.formats.syslog;

import org.jspecify.annotations.NullMarked;
