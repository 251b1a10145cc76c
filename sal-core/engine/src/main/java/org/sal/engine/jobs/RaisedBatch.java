package org.sal.engine.jobs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.DerivedAlert;
import org.sal.api.Fields;
import org.sal.api.Origin;
import org.sal.api.Severity;
import org.sal.api.Value;

/** A batch in which some events have the fields of derived alerts. Its rows and origins are those of the batch below. */
final class RaisedBatch implements Batch {
    /** The most severe first. Nothing else may depend on the order of the alerts. */
    private static final Comparator<Map<String, Value>> PRECEDENCE = Comparator.<Map<String, Value>>comparingInt(
                    fields -> -rankOf(fields.get(Fields.SEVERITY)))
            .thenComparing(fields -> new TreeMap<>(fields).toString());

    private static final Value IDS = Value.of(Fields.IDS);

    private final Batch below;
    private final int[] rows;
    private final List<Map<String, Value>> changes = new ArrayList<>();
    private final Set<String> changed = new HashSet<>();
    private final Set<String> fields;

    /** All that decides what becomes of an event. */
    private record Case(List<Integer> alerts, Map<String, Value> own) {}

    RaisedBatch(Batch below, Collection<DerivedAlert> derived) {
        this.below = below;
        List<DerivedAlert> alerts = derived.stream()
                .sorted(Comparator.comparing(DerivedAlert::fields, PRECEDENCE))
                .toList();
        SortedMap<Integer, List<Integer>> alertsOfRow = new TreeMap<>();
        Map<String, Column> consulted = new HashMap<>();
        Stream.of(Fields.EVENT_TYPE, Fields.SEVERITY).forEach(field -> consulted.put(field, below.column(field)));
        for (int alert = 0; alert < alerts.size(); alert++) {
            for (int row : alerts.get(alert).rows()) {
                alertsOfRow
                        .computeIfAbsent(Objects.checkIndex(row, below.size()), unseen -> new ArrayList<>(1))
                        .add(alert);
            }
            alerts.get(alert).fields().forEach((field, value) -> {
                if (value instanceof Value.Many) {
                    consulted.computeIfAbsent(field, below::column);
                }
            });
        }
        rows = alertsOfRow.keySet().stream().mapToInt(Integer::intValue).toArray();
        Map<Case, Map<String, Value>> decided = new HashMap<>();
        alertsOfRow.forEach((row, places) -> {
            Map<String, Value> own = new HashMap<>();
            consulted.forEach(
                    (field, column) -> Optional.ofNullable(column.at(row)).ifPresent(value -> own.put(field, value)));
            changes.add(decided.computeIfAbsent(
                    new Case(places, own),
                    unseen -> merge(
                            places.stream()
                                    .map(place -> alerts.get(place).fields())
                                    .toList(),
                            own)));
        });
        decided.values().forEach(change -> changed.addAll(change.keySet()));
        fields = Stream.concat(below.fields().stream(), changed.stream()).collect(Collectors.toUnmodifiableSet());
    }

    private static Map<String, Value> merge(List<Map<String, Value>> alerts, Map<String, Value> own) {
        Map<String, Value> change = new HashMap<>();
        alerts.stream()
                .filter(alert -> alert.containsKey(Fields.CLASSIFICATION_TEXT))
                .findFirst()
                .filter(best -> !IDS.equals(own.get(Fields.EVENT_TYPE))
                        || rankOf(best.get(Fields.SEVERITY)) > rankOf(own.get(Fields.SEVERITY)))
                .ifPresent(change::putAll);
        Map<String, Set<Value>> lists = new HashMap<>();
        alerts.forEach(alert -> alert.forEach((field, value) -> {
            if (value instanceof Value.Many many) {
                lists.computeIfAbsent(
                                field,
                                unseen -> new LinkedHashSet<>(Optional.ofNullable(own.get(field))
                                        .map(Value::items)
                                        .orElse(List.of())))
                        .addAll(many.items());
            }
        }));
        lists.forEach((field, items) -> change.put(field, new Value.Many(List.copyOf(items))));
        change.put(Fields.EVENT_TYPE, IDS);
        return change;
    }

    private static int rankOf(@Nullable Value severity) {
        Severity level = severity == null ? null : Severity.named(severity.text());
        return level == null ? 0 : 1 + List.of(Severity.values()).indexOf(level);
    }

    @Override
    public int size() {
        return below.size();
    }

    @Override
    public Set<String> fields() {
        return fields;
    }

    @Override
    public Column column(String field) {
        return changed.contains(field) ? new Changed(field) : below.column(field);
    }

    @Override
    public Origin origin(int row) {
        return below.origin(row);
    }

    @Override
    public long firstTime() {
        return below.firstTime();
    }

    @Override
    public long lastTime() {
        return below.lastTime();
    }

    /** Has ids of its own, so that it offers no value that was replaced everywhere. */
    private final class Changed implements Column {
        private final int[] ids = new int[size()];
        private final List<Value> values = new ArrayList<>();
        private final Map<Value, Integer> idOfValue = new HashMap<>();

        Changed(String field) {
            Column old = below.column(field);
            int[] oldIds = old.ids();
            int[] idPlusOne = new int[old.distinctValues()];
            for (int row = 0, next = 0; row < ids.length; row++) {
                Value replacing = next < rows.length && rows[next] == row
                        ? changes.get(next++).get(field)
                        : null;
                int oldId = oldIds[row];
                if (replacing == null && oldId != ABSENT && idPlusOne[oldId] == 0) {
                    idPlusOne[oldId] = idOf(old.value(oldId)) + 1;
                }
                ids[row] = replacing != null ? idOf(replacing) : oldId == ABSENT ? ABSENT : idPlusOne[oldId] - 1;
            }
        }

        private int idOf(Value value) {
            return idOfValue.computeIfAbsent(value, unseen -> {
                values.add(value);
                return values.size() - 1;
            });
        }

        @Override
        public int[] ids() {
            return ids;
        }

        @Override
        public int distinctValues() {
            return values.size();
        }

        @Override
        public Value value(int id) {
            return values.get(id);
        }

        @Override
        public long[] numbers(long otherwise) {
            return IntStream.range(0, ids.length)
                    .mapToObj(this::at)
                    .mapToLong(value -> value instanceof Value.Whole whole
                            ? whole.number()
                            : value instanceof Value.Time time ? time.micros() : otherwise)
                    .toArray();
        }
    }
}
