/** The operations that every front end calls: read events, run modules, convert. */
@NullMarked
package org.sal.engine;

import org.jspecify.annotations.NullMarked;
