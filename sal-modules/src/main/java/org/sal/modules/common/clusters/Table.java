package org.sal.modules.common.clusters;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Column;
import org.sal.api.Key;
import org.sal.api.Value;

/**
 * Some events' values as columns of codes, which are equal where the values are. Small whole numbers are their own
 * codes, since ports would otherwise put nearly every event into the dictionary.
 */
public final class Table {
    public static final Codec<Table> CODEC = Codec.of(Table::write, Table::read);
    static final int ABSENT = Column.ABSENT;
    private static final int CODE_OF_ZERO = ABSENT - 1;

    private final int[][] columns;
    private final long[] times;
    private final List<Value> dictionary;

    Table(int[][] columns, long[] times, List<Value> dictionary) {
        this.columns = columns;
        this.times = times;
        this.dictionary = dictionary;
    }

    /** The code of a small whole number, else {@link #ABSENT}. */
    static int ownCode(long number) {
        return number >= 0 && number < Integer.MAX_VALUE ? CODE_OF_ZERO - (int) number : ABSENT;
    }

    /** The rows of one table after another's. */
    public static Table joined(List<Table> tables) {
        long[] times = new long[tables.stream().mapToInt(Table::size).sum()];
        int[][] columns = new int[tables.get(0).columns.length][times.length];
        Map<Value, Integer> codes = new LinkedHashMap<>();
        int start = 0;
        for (Table table : tables) {
            int[] recoded = new int[table.dictionary.size()];
            Arrays.setAll(recoded, code -> codes.computeIfAbsent(table.dictionary.get(code), unseen -> codes.size()));
            for (int column = 0; column < columns.length; column++) {
                recode(table.columns[column], recoded, columns[column], start);
            }
            System.arraycopy(table.times, 0, times, start, table.size());
            start += table.size();
        }
        return new Table(columns, times, new ArrayList<>(codes.keySet()));
    }

    private static void recode(int[] codes, int[] recoded, int[] into, int start) {
        for (int row = 0; row < codes.length; row++) {
            into[start + row] = codes[row] < 0 ? codes[row] : recoded[codes[row]];
        }
    }

    /** The rows, from the earliest. */
    public int[] timeOrder() {
        int rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(size());
        long[] keys = sortKeys(Long.SIZE - 1 - rowBits);
        for (int row = 0; row < keys.length; row++) {
            keys[row] = (keys[row] << rowBits) | row;
        }
        Arrays.sort(keys);
        int[] rows = new int[keys.length];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = (int) (keys[i] & ((1L << rowBits) - 1));
        }
        return rows;
    }

    /** Numbers of so many bits that order as the times do: their distances from the earliest, or else their ranks. */
    private long[] sortKeys(int bits) {
        long earliest = Long.MAX_VALUE;
        for (long time : times) {
            earliest = Math.min(earliest, time);
        }
        long[] keys = new long[size()];
        long usedBits = 0;
        for (int row = 0; row < keys.length; row++) {
            keys[row] = times[row] - earliest;
            usedBits |= keys[row];
        }
        if (usedBits >>> bits != 0) {
            long[] sorted = times.clone();
            Arrays.sort(sorted);
            Arrays.setAll(keys, row -> Arrays.binarySearch(sorted, times[row]));
        }
        return keys;
    }

    /** These rows, in this order. */
    public Table select(int[] rows) {
        int[][] selected = new int[columns.length][];
        Arrays.setAll(selected, column -> select(columns[column], rows));
        long[] selectedTimes = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            selectedTimes[i] = times[rows[i]];
        }
        return new Table(selected, selectedTimes, dictionary);
    }

    private static int[] select(int[] codes, int[] rows) {
        int[] selected = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            selected[i] = codes[rows[i]];
        }
        return selected;
    }

    public int size() {
        return times.length;
    }

    public long time(int row) {
        return times[row];
    }

    int width() {
        return columns.length;
    }

    int[] codes(int column) {
        return columns[column];
    }

    @Nullable
    Value value(int column, int row) {
        int code = columns[column][row];
        return code == ABSENT ? null : code < 0 ? Value.of((long) CODE_OF_ZERO - code) : dictionary.get(code);
    }

    /** An event's time and values, by which it is known in any table, and ordered. */
    public Key identity(int row) {
        @Nullable Value[] values = new Value[columns.length + 1];
        values[0] = new Value.Time(times[row]);
        for (int column = 0; column < columns.length; column++) {
            values[column + 1] = value(column, row);
        }
        return new Key(values);
    }

    private void write(DataOutput out) throws IOException {
        out.writeInt(size());
        out.writeInt(columns.length);
        for (int row = 0; row < size(); row++) {
            out.writeLong(times[row]);
            for (int[] column : columns) {
                out.writeInt(column[row]);
            }
        }
        Codecs.listOf(Codecs.VALUE).write(dictionary, out);
    }

    private static Table read(DataInput in) throws IOException {
        long[] times = new long[in.readInt()];
        int[][] columns = new int[in.readInt()][times.length];
        for (int row = 0; row < times.length; row++) {
            times[row] = in.readLong();
            for (int[] column : columns) {
                column[row] = in.readInt();
            }
        }
        return new Table(columns, times, Codecs.listOf(Codecs.VALUE).read(in));
    }
}
