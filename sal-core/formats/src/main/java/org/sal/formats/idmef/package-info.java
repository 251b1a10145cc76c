/** IDMEF (RFC 4765), both ways. */
@NullMarked
package org.sal.formats.idmef;

import org.jspecify.annotations.NullMarked;
