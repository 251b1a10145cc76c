package org.sal.engine.evaluate;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.sal.api.Batch;
import org.sal.api.Fields;
import org.sal.api.Key;
import org.sal.api.Origin;
import org.sal.api.RowGroups;
import org.sal.api.Snapshot;
import org.sal.api.Times;
import org.sal.engine.live.Verdict;

/**
 * The labelled events, in units: those of one label, signature, target and minute. Counting units, a scan of 400,000 alerts
 * does not outweigh a break-in of five.
 */
public final class Units {
    private static final List<String> FIELDS = List.of(
            Fields.CLASSIFICATION_TEXT,
            Fields.SOURCE_ADDRESS,
            Fields.SOURCE_NAME,
            Fields.TARGET_ADDRESS,
            Fields.TARGET_NAME);

    /** Compared by identity. */
    static final class Unit {
        final String label;
        final Key kind;
        long events;

        private Unit(String label, Key kind) {
            this.label = label;
            this.kind = kind;
        }
    }

    private final Map<Object, Unit> all = new LinkedHashMap<>();
    private final Map<Origin, Unit> ofEvent = new HashMap<>();

    /** It remembers the unit only of the wanted events. */
    Units(Snapshot events, Labels labels, Set<Origin> wanted) {
        for (Batch batch : events.batches()) {
            RowGroups groups = new RowGroups(batch, FIELDS);
            Key[] kinds = new Key[groups.count()];
            Arrays.setAll(kinds, group -> {
                Key key = groups.key(group);
                return Verdict.kindOf(field -> key.get(FIELDS.indexOf(field)));
            });
            long[] times = batch.times();
            for (int row = 0; row < times.length; row++) {
                Origin origin = batch.origin(row);
                Key kind = kinds[groups.groupOf(row)];
                Unit unit = unitOf(labels.of(origin, kind, times[row]), kind, times[row]);
                unit.events++;
                if (wanted.contains(origin)) {
                    ofEvent.put(origin, unit);
                }
            }
        }
    }

    private Unit unitOf(Labels.Label label, Key kind, long time) {
        Object key = label.unit() != null
                ? label
                : List.of(label, new Key(kind.get(0), kind.get(2)), Math.floorDiv(time, Times.MINUTE));
        return all.computeIfAbsent(key, unseen -> new Unit(label.name(), kind));
    }

    Unit of(Origin event) {
        return requireNonNull(ofEvent.get(event));
    }

    /** By label. */
    SortedMap<String, List<Unit>> all() {
        return all.values().stream()
                .collect(Collectors.groupingBy(unit -> unit.label, TreeMap::new, Collectors.toList()));
    }
}
