/** What a module sees: events in columns, parameters, the information pool, and ways to compute. It needs only the JDK. */
@NullMarked
package org.sal.api;

import org.jspecify.annotations.NullMarked;
