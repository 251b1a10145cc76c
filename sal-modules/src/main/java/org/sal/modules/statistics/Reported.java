package org.sal.modules.statistics;

import java.util.BitSet;

/** Keeps one happening from being reported once for its signature, again for its host, and again for both. */
final class Reported {
    private final Timeline timeline;
    private final BitSet alerts = new BitSet();

    Reported(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Takes the alerts, unless half of their events were taken before. */
    boolean add(int[] indexes) {
        long known = 0;
        for (int index : indexes) {
            known += alerts.get(index) ? timeline.count(index) : 0;
        }
        if (2 * known >= timeline.count(indexes)) {
            return false;
        }
        for (int index : indexes) {
            alerts.set(index);
        }
        return true;
    }
}
