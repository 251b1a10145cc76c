/** Lines that are described by patterns, ours and those of users. */
@NullMarked
package org.sal.formats.pattern;

import org.jspecify.annotations.NullMarked;
