/** Routes for jobs, modules and the environment. */
@NullMarked
package org.sal.web.jobs;

import org.jspecify.annotations.NullMarked;
