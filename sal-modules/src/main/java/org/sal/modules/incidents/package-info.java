/** The ranked stories that an analyst reads. */
@NullMarked
package org.sal.modules.incidents;

import org.jspecify.annotations.NullMarked;
