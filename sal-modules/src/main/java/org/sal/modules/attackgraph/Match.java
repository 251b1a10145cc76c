package org.sal.modules.attackgraph;

import org.jspecify.annotations.Nullable;
import org.sal.modules.common.Alert;

/**
 * An alert taken as one step.
 *
 * @param source the name of the alert's source host
 */
record Match(Alert alert, int step, @Nullable String source) {}
