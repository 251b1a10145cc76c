package org.sal.storage.query;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Key;
import org.sal.api.RowGroups;
import org.sal.api.Snapshot;
import org.sal.api.Value;
import org.sal.engine.Workers;
import org.sal.storage.memory.Codes;

/**
 * How many events have each value of some fields, the most frequent first.
 *
 * @param total how many groups there are, listed or not
 */
public record Groups(List<Group> largest, long total) {
    private static final Comparator<Group> ORDER =
            Comparator.comparingLong((Group group) -> -group.events).thenComparing(Group::key);

    /** The key has a value for each field, which is null for events without it. */
    public record Group(Key key, long events) {
        /** By the names that it was grouped by, without those that are absent. */
        public Map<String, Value> values(List<String> fields) {
            Map<String, Value> values = new LinkedHashMap<>();
            IntStream.range(0, fields.size()).forEach(i -> values.compute(fields.get(i), (field, none) -> key.get(i)));
            return values;
        }
    }

    /** By one field, an event counts for each item of a list and for each of its targets. By several, values count whole. */
    public static Groups of(Snapshot events, List<String> fields, int most, Workers workers) {
        List<Batch> batches = events.batches();
        AtomicInteger next = new AtomicInteger();
        List<Map<Object, long[]>> parts = workers.map(Collections.nCopies(workers.threads(), 0), thread -> {
            Map<Object, long[]> counts = new HashMap<>();
            for (int i = next.getAndIncrement(); i < batches.size(); i = next.getAndIncrement()) {
                count(batches.get(i), fields, counts);
            }
            return counts;
        });
        Map<Object, long[]> all = parts.get(0);
        parts.subList(1, parts.size()).forEach(part -> part.forEach((key, count) -> add(all, key, count[0])));
        PriorityQueue<Group> largest = new PriorityQueue<>(ORDER.reversed());
        all.forEach((key, count) -> {
            if (largest.size() < most || (most > 0 && count[0] >= largest.element().events)) {
                largest.add(new Group(key instanceof Key whole ? whole : new Key((Value) key), count[0]));
                if (largest.size() > most) {
                    largest.remove();
                }
            }
        });
        return new Groups(largest.stream().sorted(ORDER).toList(), all.size());
    }

    private static void count(Batch batch, List<String> fields, Map<Object, long[]> counts) {
        List<String> names = fields.size() == 1
                ? batch.fields().stream().filter(Terms.namesOf(fields.get(0))).toList()
                : fields;
        if (fields.size() == 1 && names.size() == 1) {
            countCodes(batch, names.get(0), counts);
            return;
        }
        RowGroups groups = new RowGroups(batch, names);
        int[] sizes = new int[groups.count()];
        for (int row = 0; row < batch.size(); row++) {
            sizes[groups.groupOf(row)]++;
        }
        for (int group = 0; group < sizes.length; group++) {
            Key key = groups.key(group);
            if (fields.size() > 1) {
                add(counts, key, sizes[group]);
            } else {
                addItems(
                        counts,
                        IntStream.range(0, key.size())
                                .mapToObj(key::get)
                                .filter(Objects::nonNull)
                                .flatMap(value -> value.items().stream())
                                .toList(),
                        sizes[group]);
            }
        }
    }

    private static void countCodes(Batch batch, String field, Map<Object, long[]> counts) {
        Codes codes = Codes.of((batch instanceof SelectedRows some ? some.whole() : batch).column(field));
        int[] ofCodePlusOne =
                batch instanceof SelectedRows some ? codes.countsAmong(some.rowInBatch()) : codes.counts();
        for (int code = Column.ABSENT; code < codes.count(); code++) {
            int events = ofCodePlusOne[code + 1];
            if (events > 0) {
                Value value = code == Column.ABSENT ? null : codes.value(code);
                if (value == null || value instanceof Value.Many) {
                    addItems(counts, value == null ? List.of() : value.items(), events);
                } else {
                    add(counts, value, events);
                }
            }
        }
    }

    private static void addItems(Map<Object, long[]> counts, List<Value> items, int events) {
        if (items.isEmpty()) {
            add(counts, new Key(new Value[1]), events);
        }
        new HashSet<>(items).forEach(item -> add(counts, item, events));
    }

    /** The key is a {@link Key}, or for speed the one value that it would hold. */
    private static void add(Map<Object, long[]> counts, Object key, long events) {
        counts.computeIfAbsent(key, unseen -> new long[1])[0] += events;
    }
}
