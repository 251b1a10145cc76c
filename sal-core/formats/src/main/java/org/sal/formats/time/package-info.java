/** Times as sensors write them. */
@NullMarked
package org.sal.formats.time;

import org.jspecify.annotations.NullMarked;
