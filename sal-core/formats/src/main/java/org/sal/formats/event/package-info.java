/** One event on its way from a parser to a store or a writer. */
@NullMarked
package org.sal.formats.event;

import org.jspecify.annotations.NullMarked;
