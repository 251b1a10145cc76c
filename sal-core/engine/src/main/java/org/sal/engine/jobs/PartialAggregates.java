package org.sal.engine.jobs;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Grouping;
import org.sal.api.Key;
import org.sal.api.RowGroups;
import org.sal.api.Value;

/** The aggregates of one batch alone, in a few arrays. It is immutable, and does not refer to the batch. */
final class PartialAggregates {
    private static final int NUMBERS_OF_A_RUN = 3;
    private static final int BYTES_OF_AN_ARRAY = 24;
    private static final int BYTES_OF_A_VALUE = 64;

    /** By field and id. An id that no key has is left empty. */
    private final @Nullable Value[][] values;

    /** By field and key. A field on which all keys agree has just one entry. */
    private final int[][] ids;

    /** For each key, where its runs end. */
    private final int[] ends;

    /** The first time, last time and count of each run, key by key. */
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
        ends = new int[timesOfKey.length];
        LongStream.Builder numbers = LongStream.builder();
        int used = 0;
        for (int key = 0; key < ends.length; key++) {
            used += NUMBERS_OF_A_RUN * cutAtGaps(timesOfKey[key], grouping.gap(), numbers);
            ends[key] = used;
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

    /** Returns the number of runs. */
    private static int cutAtGaps(long[] times, long gap, LongStream.Builder numbers) {
        int count = 0;
        int start = 0;
        for (int next = 1; next <= times.length; next++) {
            if (next == times.length || !Run.near(times[next - 1], times[next], gap)) {
                numbers.add(times[start]).add(times[next - 1]).add(next - start);
                start = next;
                count++;
            }
        }
        return count;
    }

    /** Gives each key with a new chain of its runs. */
    void forEach(BiConsumer<Key, Run> action) {
        @Nullable Value[] row = new Value[values.length];
        int at = 0;
        for (int key = 0; key < ends.length; key++) {
            for (int field = 0; field < row.length; field++) {
                int id = ids[field][Math.min(key, ids[field].length - 1)];
                row[field] = id == Column.ABSENT ? null : values[field][id];
            }
            Run chain = null;
            do {
                chain = new Run(runs[at], runs[at + 1], runs[at + 2], chain);
                at += NUMBERS_OF_A_RUN;
            } while (at < ends[key]);
            action.accept(new Key(row), chain);
        }
    }

    /** The heap that it takes, estimated as if it shared no value and every character took two bytes. */
    long bytes() {
        long bytes = 5L * BYTES_OF_AN_ARRAY + (long) Integer.BYTES * ends.length + (long) Long.BYTES * runs.length;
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
