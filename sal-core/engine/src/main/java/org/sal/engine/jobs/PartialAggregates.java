package org.sal.engine.jobs;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Grouping;
import org.sal.api.Key;
import org.sal.api.RowGroups;
import org.sal.api.Value;

/** The aggregates of one batch alone, in a few arrays. It is immutable, and does not refer to the batch. */
final class PartialAggregates {
    private static final int NUMBERS_OF_A_RUN = 4;
    private static final int BYTES_OF_AN_ARRAY = 24;
    private static final int BYTES_OF_A_VALUE = 64;

    /** By field and id. An id that no key has is left empty. */
    private final @Nullable Value[][] values;

    /** By field and key. A field on which all keys agree has just one entry. */
    private final int[][] ids;

    /** The first time, last time, count and key of each run, key by key. */
    private final long[] runs;

    /** {@code shared} may replace a value by an equal one, so that batches need not each have their copy. */
    PartialAggregates(Batch batch, Grouping grouping, UnaryOperator<Value> shared) {
        RowGroups groups = new RowGroups(batch, grouping.fields());
        values = new Value[grouping.fields().size()][];
        ids = new int[values.length][];
        for (int field = 0; field < values.length; field++) {
            int[] all = groups.ids(field);
            ids[field] = Arrays.stream(all).allMatch(id -> id == all[0]) ? Arrays.copyOf(all, 1) : all;
            values[field] = valuesOf(groups.column(field), all, shared);
        }
        long[][] timesOfKey = groups.sorted(batch.times());
        LongStream.Builder numbers = LongStream.builder();
        for (int key = 0; key < timesOfKey.length; key++) {
            cutAtGaps(key, timesOfKey[key], grouping.gap(), numbers);
        }
        runs = numbers.build().toArray();
    }

    private static @Nullable Value[] valuesOf(Column column, int[] ids, UnaryOperator<Value> shared) {
        @Nullable Value[] values = new Value[column.distinctValues()];
        for (int id : ids) {
            if (id != Column.ABSENT && values[id] == null) {
                values[id] = shared.apply(column.value(id));
            }
        }
        return values;
    }

    private static void cutAtGaps(int key, long[] times, long gap, LongStream.Builder numbers) {
        int start = 0;
        for (int next = 1; next <= times.length; next++) {
            if (next == times.length || !Run.near(times[next - 1], times[next], gap)) {
                numbers.add(times[start]).add(times[next - 1]).add(next - start).add(key);
                start = next;
            }
        }
    }

    int size() {
        return runs.length / NUMBERS_OF_A_RUN;
    }

    long first(int run) {
        return runs[NUMBERS_OF_A_RUN * run];
    }

    /** Gives runs by their numbers. Those of one key share it. */
    IntFunction<Aggregate> reader(List<String> fields) {
        Key[] keys = new Key[runs.length == 0 ? 0 : (int) runs[runs.length - 1] + 1];
        @Nullable Value[] row = new Value[values.length];
        Arrays.setAll(keys, number -> key(number, row));
        return run -> {
            int at = NUMBERS_OF_A_RUN * run;
            return new Aggregate(fields, keys[(int) runs[at + 3]], runs[at], runs[at + 1], runs[at + 2]);
        };
    }

    private Key key(int number, @Nullable Value[] row) {
        for (int field = 0; field < row.length; field++) {
            int id = ids[field][Math.min(number, ids[field].length - 1)];
            row[field] = id == Column.ABSENT ? null : values[field][id];
        }
        return new Key(row);
    }

    /** The heap that it takes, estimated as if it shared no value and every character took two bytes. */
    long bytes() {
        long bytes = 4L * BYTES_OF_AN_ARRAY + (long) Long.BYTES * runs.length;
        for (int field = 0; field < values.length; field++) {
            bytes += 2L * BYTES_OF_AN_ARRAY + (long) Integer.BYTES * (ids[field].length + values[field].length);
            for (Value value : values[field]) {
                for (Value item : value == null ? List.<Value>of() : value.items()) {
                    bytes += BYTES_OF_A_VALUE
                            + (item instanceof Value.Text text
                                    ? 2L * text.text().length()
                                    : 0);
                }
            }
        }
        return bytes;
    }
}
