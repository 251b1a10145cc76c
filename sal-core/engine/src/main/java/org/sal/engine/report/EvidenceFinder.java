package org.sal.engine.report;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Batch;
import org.sal.api.Evidence;
import org.sal.api.Finding;
import org.sal.api.Key;
import org.sal.api.Origin;
import org.sal.api.RowGroups;
import org.sal.api.Snapshot;
import org.sal.api.Times;
import org.sal.engine.Workers;

/** Looks up the events behind findings, with one pass over the batches for each set of fields that they select by. */
public final class EvidenceFinder implements Serializable {
    private static final long serialVersionUID = 1;

    private record Wanted(long first, long last, int finding) implements Serializable {}

    /** An event, and the finding that it is behind, by its place in the list. */
    record Hit(int finding, Origin origin) {}

    private record Search(List<String> fields, Map<Key, Ranges> byKey, long first, long last) implements Serializable {}

    /** The time ranges wanted of one key, by their start, and how far any range up to each one reaches. */
    private static final class Ranges implements Serializable {
        private static final long serialVersionUID = 1;
        private final List<Wanted> ranges = new ArrayList<>(1);
        private long[] reach = {};

        void index() {
            ranges.sort(Comparator.comparingLong(Wanted::first));
            reach = ranges.stream().mapToLong(Wanted::last).toArray();
            for (int i = 1; i < reach.length; i++) {
                reach[i] = Math.max(reach[i], reach[i - 1]);
            }
        }

        void findingsAt(long time, IntConsumer found) {
            int after = 0;
            for (int high = ranges.size(); after < high; ) {
                int middle = (after + high) >>> 1;
                if (ranges.get(middle).first <= time) {
                    after = middle + 1;
                } else {
                    high = middle;
                }
            }
            for (int i = after - 1; i >= 0 && reach[i] >= time; i--) {
                if (ranges.get(i).last >= time) {
                    found.accept(ranges.get(i).finding);
                }
            }
        }
    }

    private final List<Search> searches = new ArrayList<>();

    EvidenceFinder(List<Finding> findings) {
        Map<List<String>, Map<Key, Ranges>> wanted = new HashMap<>();
        int place = 0;
        for (Finding finding : findings) {
            if (finding.evidence() instanceof Evidence.Selected selected) {
                for (Aggregate part : selected.aggregates()) {
                    wanted.computeIfAbsent(part.fields(), fields -> new HashMap<>())
                            .computeIfAbsent(part.key(), key -> new Ranges())
                            .ranges
                            .add(new Wanted(part.first(), part.last(), place));
                }
            }
            place++;
        }
        wanted.forEach((fields, byKey) -> {
            byKey.values().forEach(Ranges::index);
            long first = byKey.values().stream()
                    .mapToLong(key -> key.ranges.get(0).first)
                    .min()
                    .orElseThrow();
            long last = byKey.values().stream()
                    .mapToLong(key -> key.reach[key.reach.length - 1])
                    .max()
                    .orElseThrow();
            searches.add(new Search(List.copyOf(fields), byKey, first, last));
        });
    }

    /** For each finding, its events' origins in order. */
    public static List<List<Origin>> find(List<Finding> findings, Snapshot snapshot, Workers workers) {
        List<List<Origin>> origins = new ArrayList<>();
        findings.forEach(finding -> origins.add(new ArrayList<>(listedIn(finding))));
        EvidenceFinder finder = new EvidenceFinder(findings);
        workers.forEach(snapshot.batches().size(), index -> {
            List<Hit> hits = finder.hitsIn(snapshot.batches().get(index));
            synchronized (origins) {
                hits.forEach(hit -> origins.get(hit.finding).add(hit.origin));
            }
        });
        origins.forEach(Collections::sort);
        return origins;
    }

    /** The events that a finding names, which need no looking up. */
    static Set<Origin> listedIn(Finding finding) {
        return finding.evidence() instanceof Evidence.Listed listed ? listed.origins() : Set.of();
    }

    List<Hit> hitsIn(Batch batch) {
        List<Hit> hits = new ArrayList<>();
        for (Search search : searches) {
            if (search.first == Times.NONE || (batch.lastTime() >= search.first && batch.firstTime() <= search.last)) {
                hits.addAll(search(batch, search.fields, search.byKey));
            }
        }
        return hits;
    }

    private static List<Hit> search(Batch batch, List<String> fields, Map<Key, Ranges> wanted) {
        RowGroups groups = new RowGroups(batch, fields);
        @Nullable Ranges[] rangesOfGroup = new Ranges[groups.count()];
        for (int group = 0; group < groups.count(); group++) {
            rangesOfGroup[group] = wanted.get(groups.key(group));
        }
        long[] times = batch.times();
        List<Hit> hits = new ArrayList<>();
        for (int row = 0; row < times.length; row++) {
            Ranges ranges = rangesOfGroup[groups.groupOf(row)];
            int found = row;
            if (ranges != null) {
                ranges.findingsAt(times[row], finding -> hits.add(new Hit(finding, batch.origin(found))));
            }
        }
        return hits;
    }
}
