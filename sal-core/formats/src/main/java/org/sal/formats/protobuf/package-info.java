/** The CEE event as protobuf, both ways. */
@NullMarked
package org.sal.formats.protobuf;

import org.jspecify.annotations.NullMarked;
