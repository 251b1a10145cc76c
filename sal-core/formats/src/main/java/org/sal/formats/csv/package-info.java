/** CSV and its kin with other separators. */
@NullMarked
package org.sal.formats.csv;

import org.jspecify.annotations.NullMarked;
