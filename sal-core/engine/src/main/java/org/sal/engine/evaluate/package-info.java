/** Scores a module's findings against labels. */
@NullMarked
package org.sal.engine.evaluate;

import org.jspecify.annotations.NullMarked;
