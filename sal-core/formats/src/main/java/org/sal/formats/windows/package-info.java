/** Windows events as XML, as JSON and in EVTX files. */
@NullMarked
package org.sal.formats.windows;

import org.jspecify.annotations.NullMarked;
