/** Makes alerts for a described network: noise, planted attacks and the truth about them. */
@NullMarked
package org.sal.engine.generate;

import org.jspecify.annotations.NullMarked;
