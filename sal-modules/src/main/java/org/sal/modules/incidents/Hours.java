package org.sal.modules.incidents;

import org.sal.api.Times;
import org.sal.modules.common.Alert;

/** Counts the clock hours in which something occurs. Volume does not count: a scan of a million alerts is one hour. */
final class Hours {
    private long latest = Long.MIN_VALUE;
    private long count;

    /** Alerts must come in the order of their first times. */
    void add(Alert alert) {
        long from = Math.max(Math.floorDiv(alert.first(), Times.HOUR), latest + 1);
        long to = Math.floorDiv(alert.last(), Times.HOUR);
        if (to >= from) {
            count += to - from + 1;
            latest = to;
        }
    }

    long count() {
        return count;
    }
}
