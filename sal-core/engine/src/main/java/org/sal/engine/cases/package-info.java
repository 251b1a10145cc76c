/** What an analysis rests on, so that it can be checked and run again. */
@NullMarked
package org.sal.engine.cases;

import org.jspecify.annotations.NullMarked;
