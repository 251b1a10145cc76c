/** Running modules on a snapshot. */
@NullMarked
package org.sal.engine.jobs;

import org.jspecify.annotations.NullMarked;
