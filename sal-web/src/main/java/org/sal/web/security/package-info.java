/** Who may do what, and the record of what they did. */
@NullMarked
package org.sal.web.security;

import org.jspecify.annotations.NullMarked;
