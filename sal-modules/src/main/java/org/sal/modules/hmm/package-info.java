/** The likeliest paths of an attacker, by a hidden Markov model. */
@NullMarked
package org.sal.modules.hmm;

import org.jspecify.annotations.NullMarked;
