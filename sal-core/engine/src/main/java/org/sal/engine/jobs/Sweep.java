package org.sal.engine.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sal.api.Aggregate;
import org.sal.api.Key;
import org.sal.api.Times;

/**
 * Merges runs that come by their first times into aggregates. It remembers only the keys whose aggregate may yet go on, which are
 * few enough to stay in the processor's cache.
 */
final class Sweep {
    private static final int LEAST_REMEMBERED = 1024;

    /** Hashes are compared faster than values, and are as repeatable. */
    private static final Comparator<Aggregate> AMONG_EQUAL_TIMES = Comparator.<Aggregate>comparingInt(
                    aggregate -> aggregate.key().hashCode())
            .thenComparing(Aggregate::key);

    private final long gap;
    private final List<Aggregate> aggregates;
    private final Map<Key, Integer> placeOfOpen = new HashMap<>();
    private int mostOpen = LEAST_REMEMBERED;
    private long withoutTime;

    Sweep(long gap, int runs) {
        this.gap = gap;
        aggregates = new ArrayList<>(runs);
    }

    void add(Aggregate run) {
        if (run.first() == Times.NONE && gap != Times.UNLIMITED) {
            withoutTime += run.count();
            return;
        }
        Integer place = placeOfOpen.get(run.key());
        Aggregate open = place == null ? null : aggregates.get(place);
        if (place != null && open != null && Run.near(open.last(), run.first(), gap)) {
            aggregates.set(
                    place,
                    new Aggregate(
                            open.fields(),
                            open.key(),
                            open.first(),
                            Math.max(open.last(), run.last()),
                            open.count() + run.count()));
            return;
        }
        placeOfOpen.put(run.key(), aggregates.size());
        aggregates.add(run);
        if (placeOfOpen.size() > mostOpen) {
            placeOfOpen
                    .values()
                    .removeIf(other -> !Run.near(aggregates.get(other).last(), run.first(), gap));
            mostOpen = Math.max(LEAST_REMEMBERED, 2 * placeOfOpen.size());
        }
    }

    /** How many events were left out, since no gap can be told for them. */
    long withoutTime() {
        return withoutTime;
    }

    /** By their first times, in an order that does not depend on how the runs came. */
    List<Aggregate> finish() {
        for (int from = 0, to = 1; to <= aggregates.size(); to++) {
            if (to == aggregates.size()
                    || aggregates.get(to).first() != aggregates.get(from).first()) {
                if (to - from > 1) {
                    aggregates.subList(from, to).sort(AMONG_EQUAL_TIMES);
                }
                from = to;
            }
        }
        return Collections.unmodifiableList(aggregates);
    }
}
