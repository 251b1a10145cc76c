/** The way in and out: a {@link org.sal.formats.Source} cuts an input into chunks, and any thread parses a chunk. */
@NullMarked
package org.sal.formats;

import org.jspecify.annotations.NullMarked;
