/** The engine's side of OpenCL and Hadoop, which needs neither's libraries. */
@NullMarked
package org.sal.engine.backends;

import org.jspecify.annotations.NullMarked;
