/** The process that runs kernels, through JavaCL. */
@NullMarked
package org.sal.opencl;

import org.jspecify.annotations.NullMarked;
