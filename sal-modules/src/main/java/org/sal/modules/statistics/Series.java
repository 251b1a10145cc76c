package org.sal.modules.statistics;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.sal.api.Finding;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.modules.common.Alert;

/** A finding's detail {@code series}: alerts counted in equal spans of time, for its chart. */
final class Series {
    static final String NAME = "series";
    private static final int SPANS = 60;

    private Series() {}

    /** An aggregate's alerts are taken to be spread evenly over its time. */
    static Finding.Detail of(List<Alert> alerts) {
        long since = alerts.stream().mapToLong(Alert::first).min().orElseThrow();
        long last = alerts.stream().mapToLong(Alert::last).max().orElseThrow();
        long span = ((last - since) / SPANS / Times.SECOND + 1) * Times.SECOND;
        long[] counts = new long[SPANS];
        for (Alert alert : alerts) {
            int from = (int) ((alert.first() - since) / span);
            int parts = (int) ((alert.last() - since) / span) - from + 1;
            for (int part = 0; part < parts; part++) {
                counts[from + part] += alert.count() * (part + 1) / parts - alert.count() * part / parts;
            }
        }
        return new Finding.Table(List.of(Map.of(
                "since", new Value.Time(since),
                "until", new Value.Time(since + SPANS * span),
                "alerts",
                        new Value.Many(Arrays.stream(counts).mapToObj(Value::of).toList()))));
    }
}
