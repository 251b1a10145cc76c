/** Finding and loading modules. */
@NullMarked
package org.sal.engine.modules;

import org.jspecify.annotations.NullMarked;
