/** Events in a SQL database: our own tables, or someone else's through a mapping. */
@NullMarked
package org.sal.storage.sql;

import org.jspecify.annotations.NullMarked;
