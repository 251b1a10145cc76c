/** The same thing, written slightly differently. */
@NullMarked
package org.sal.modules.duplicates;

import org.jspecify.annotations.NullMarked;
