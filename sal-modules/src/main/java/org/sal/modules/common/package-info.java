/** What several built-in modules share. */
@NullMarked
package org.sal.modules.common;

import org.jspecify.annotations.NullMarked;
