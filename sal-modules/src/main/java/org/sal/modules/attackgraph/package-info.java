/** Chains of alerts that the attack graph allows. */
@NullMarked
package org.sal.modules.attackgraph;

import org.jspecify.annotations.NullMarked;
