/** Logs that are written line by line: fast and full alerts, and syslog. */
@NullMarked
package org.sal.formats.lines;

import org.jspecify.annotations.NullMarked;
