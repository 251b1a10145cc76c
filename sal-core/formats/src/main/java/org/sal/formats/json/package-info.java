/** JSON, one record per line or as a document. */
@NullMarked
package org.sal.formats.json;

import org.jspecify.annotations.NullMarked;
