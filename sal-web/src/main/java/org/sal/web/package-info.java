/** The server. It starts Spring, and wires the engine to the data folder. */
@NullMarked
package org.sal.web;

import org.jspecify.annotations.NullMarked;
