/** The query language, evaluated on columns. */
@NullMarked
package org.sal.storage.query;

import org.jspecify.annotations.NullMarked;
