/** The commands. They parse arguments, call the engine and print. */
@NullMarked
package org.sal.cli;

import org.jspecify.annotations.NullMarked;
