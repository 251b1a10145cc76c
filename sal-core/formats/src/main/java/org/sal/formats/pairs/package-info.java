/** CEF and LEEF: a header between bars, then keys and values. */
@NullMarked
package org.sal.formats.pairs;

import org.jspecify.annotations.NullMarked;
