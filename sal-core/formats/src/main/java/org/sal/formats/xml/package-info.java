/** Cutting XML into records, and walking through one. */
@NullMarked
package org.sal.formats.xml;

import org.jspecify.annotations.NullMarked;
