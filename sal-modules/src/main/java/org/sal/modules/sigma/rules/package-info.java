/** From YAML to rules. */
@NullMarked
package org.sal.modules.sigma.rules;

import org.jspecify.annotations.NullMarked;
