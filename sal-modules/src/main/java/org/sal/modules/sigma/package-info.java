/** Sigma rules, filters and correlations. */
@NullMarked
package org.sal.modules.sigma;

import org.jspecify.annotations.NullMarked;
