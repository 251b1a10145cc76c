package org.sal.modules.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Context;
import org.sal.api.Finding;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.modules.common.Alert;

/**
 * Finds what starts late and then keeps occurring. Had it always been there, each of its n intervals would fall into the
 * last share s of the history with chance s, and all of them with s^n. A signature on a host is held against the
 * intervals in which that host has alerts.
 */
record FirstSightings(Timeline timeline, Significance significance) {
    List<Finding> find(Context context) {
        long tests = timeline.seriesCount();
        double needed = significance.needed(tests);
        Partition hosts = timeline.by(Scope.HOST);
        int[][] slotsOfHost = Stream.of(hosts.series())
                .map(series -> Histogram.of(series, timeline).slots())
                .toArray(int[][]::new);
        int[] allSlots = IntStream.range(0, timeline.slots()).toArray();
        long done = 0;
        Reported reported = new Reported(timeline);
        List<Finding> findings = new ArrayList<>();
        for (Scope scope : Scope.values()) {
            context.progress(done, tests);
            done += timeline.by(scope).series().length;
            for (int[] series : timeline.by(scope).series()) {
                int occupied = timeline.occupiedSlots(series);
                if (occupied < 2) {
                    continue;
                }
                int[] history =
                        scope == Scope.SIGNATURE_ON_HOST ? slotsOfHost[hosts.seriesOfAlert()[series[0]]] : allSlots;
                int before = Arrays.binarySearch(history, timeline.firstSlot(series[0]));
                int since = history.length - before;
                double surprise = occupied * StrictMath.log((double) history.length / since);
                if (surprise >= needed && reported.add(series)) {
                    Alert first = timeline.alert(series[0]);
                    String reason = "Of the intervals of " + Times.duration(timeline.interval()) + " with alerts"
                            + (scope == Scope.SIGNATURE_ON_HOST ? " on this host" : "") + ", it occurs in none of the "
                            + Words.number(before) + " before " + Times.readable(first.first()) + ", and in "
                            + Words.number(occupied) + " of the " + Words.number(since) + " since.";
                    findings.add(significance.finding(
                            Kind.FIRST_SIGHTING,
                            "First sighting of " + scope.subject(first),
                            timeline.alerts(series),
                            reason,
                            surprise,
                            tests));
                }
            }
        }
        return findings;
    }
}
