/** Zeek's tab-separated logs. */
@NullMarked
package org.sal.formats.zeek;

import org.jspecify.annotations.NullMarked;
