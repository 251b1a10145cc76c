/** Reads a record that repeats an earlier one, but for a few holes, by comparing it and not by parsing it. */
@NullMarked
package org.sal.formats.stencil;

import org.jspecify.annotations.NullMarked;
