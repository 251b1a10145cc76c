/** Results as programs read them: JSON and evidence. */
@NullMarked
package org.sal.engine.report;

import org.jspecify.annotations.NullMarked;
