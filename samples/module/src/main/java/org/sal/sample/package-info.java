/** A module to learn from. */
@NullMarked
package org.sal.sample;

import org.jspecify.annotations.NullMarked;
