/** Events that arrive while a server runs, whatever carried them. */
@NullMarked
package org.sal.engine.intake;

import org.jspecify.annotations.NullMarked;
