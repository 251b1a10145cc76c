package org.sal.modules.common.detection;

import java.util.Set;

/** The events of one batch that a rule or an indicator matches. It does not refer to the batch. */
public final class Matches {
    public final int[] rows;
    public final long[] times;
    final Set<String> hosts;

    public Matches(int[] rows, Columns columns) {
        this.rows = rows;
        times = columns.timesOf(rows);
        hosts = columns.hostsOf(rows);
    }
}
