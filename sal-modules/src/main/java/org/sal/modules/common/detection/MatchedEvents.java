package org.sal.modules.common.detection;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.sal.api.Batch;
import org.sal.api.Finding;
import org.sal.api.Origin;
import org.sal.api.Severity;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.api.Words;

/** Collects the events behind one finding. */
public final class MatchedEvents {
    private static final int MOST_HOSTS_NAMED = 3;

    private final Set<Origin> origins = new HashSet<>();
    private final SortedSet<String> hosts = new TreeSet<>();
    private long first = Times.NONE;
    private long last = Times.NONE;

    public void add(Batch batch, Matches matches) {
        for (int i = 0; i < matches.rows.length; i++) {
            add(batch.origin(matches.rows[i]), matches.times[i]);
        }
        hosts.addAll(matches.hosts);
    }

    public void add(Origin origin, long time) {
        origins.add(origin);
        if (time != Times.NONE) {
            first = first == Times.NONE ? time : Math.min(first, time);
            last = Math.max(last, time);
        }
    }

    /** Such as {@code 3 events on web and db}. */
    public String inWords() {
        return Words.count(origins.size(), "event")
                + (hosts.isEmpty() ? "" : " on " + Words.shorten(Words.list(hosts, MOST_HOSTS_NAMED), 300));
    }

    /** Scored from 10 for {@code info} to 90 for {@code critical}. */
    public Finding toFinding(String title, Severity level, List<String> reasons) {
        int score = switch (level) {
            case INFO -> 10;
            case LOW -> 30;
            case MEDIUM -> 50;
            case HIGH -> 70;
            case CRITICAL -> 90;
        };
        return Finding.of(title, score, origins, first, last, reasons)
                .withDetail("level", new Finding.Single(Value.of(level.text())));
    }
}
