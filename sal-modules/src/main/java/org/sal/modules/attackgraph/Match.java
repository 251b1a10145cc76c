package org.sal.modules.attackgraph;

import org.sal.modules.common.Alert;
import org.jspecify.annotations.Nullable;

/**
 * An alert taken as one step.
 *
 * @param source the name of the alert's source host
 */
record Match(Alert alert, int step, @Nullable String source) {}
