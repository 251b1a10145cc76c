/** From a stream to chunks of whole records: compression, encoding and record boundaries. */
@NullMarked
package org.sal.formats.bytes;

import org.jspecify.annotations.NullMarked;
