package org.sal.modules.common.clusters;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Key;
import org.sal.api.Times;
import org.sal.api.Value;

/**
 * Turns a component into a few aggregates that select exactly its events, so that evidence needs no object per event.
 *
 * <p>If some members share enough values to be neighbours by those alone, then any event with these values within their
 * run is a member too. Members that share too little are split by a field until they do, or are equal.
 */
public final class Selector {
    private final Table table;
    private final Likeness likeness;
    private final List<String> columns;
    private final int enoughShared;

    public Selector(Table table, Likeness likeness) {
        this.table = table;
        this.likeness = likeness;
        columns = likeness.columns();
        enoughShared = likeness.leastShared(2 * likeness.fields().size());
    }

    /** The rows must be in time order. */
    public List<Aggregate> aggregates(int[] rows) {
        List<Aggregate> aggregates = new ArrayList<>(1);
        select(rows, aggregates);
        return aggregates;
    }

    private void select(int[] rows, List<Aggregate> aggregates) {
        List<String> fields = new ArrayList<>(columns.size());
        @Nullable Value[] values = new Value[columns.size()];
        int shared = 0;
        int firstVarying = -1;
        for (int column = 0; column < columns.size(); column++) {
            if (isConstant(table.codes(column), rows)) {
                Value value = table.value(column, rows[0]);
                shared += value != null && column < likeness.fields().size() ? 1 : 0;
                values[fields.size()] = value;
                fields.add(columns.get(column));
            } else if (firstVarying < 0) {
                firstVarying = column;
            }
        }
        if (shared >= enoughShared || firstVarying < 0) {
            cutAtGaps(
                    rows,
                    firstVarying < 0 ? columns : List.copyOf(fields),
                    new Key(Arrays.copyOf(values, fields.size())),
                    aggregates);
        } else {
            split(rows, table.codes(firstVarying))
                    .forEach(part -> select(part.build().toArray(), aggregates));
        }
    }

    private static boolean isConstant(int[] codes, int[] rows) {
        for (int row : rows) {
            if (codes[row] != codes[rows[0]]) {
                return false;
            }
        }
        return true;
    }

    private static Collection<IntStream.Builder> split(int[] rows, int[] codes) {
        Map<Integer, IntStream.Builder> parts = new HashMap<>();
        for (int row : rows) {
            parts.computeIfAbsent(codes[row], code -> IntStream.builder()).add(row);
        }
        return parts.values();
    }

    private void cutAtGaps(int[] rows, List<String> fields, Key key, List<Aggregate> aggregates) {
        int start = 0;
        for (int next = 1; next <= rows.length; next++) {
            long last = table.time(rows[next - 1]);
            if (next == rows.length || !continues(last, table.time(rows[next]))) {
                aggregates.add(new Aggregate(fields, key, table.time(rows[start]), last, next - start));
                start = next;
            }
        }
    }

    /** Events without a time stay apart, or the finding would lose its first time. */
    private boolean continues(long earlier, long later) {
        return earlier == Times.NONE ? later == Times.NONE : likeness.near(earlier, later);
    }
}
