/** The benchmarks that run within one process. {@code benchmarks/run} starts them. */
@NullMarked
package org.sal.benchmarks;

import org.jspecify.annotations.NullMarked;
