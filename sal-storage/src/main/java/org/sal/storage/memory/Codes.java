package org.sal.storage.memory;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.sal.api.Column;
import org.sal.api.Value;

/**
 * A column as one small number per row, in the cheapest way that its encoding allows, for one thread. Unlike a {@link
 * Column}'s ids, codes may go unused, their values are not kept, and rows are unpacked only when asked for.
 */
public final class Codes {
    /** Whole numbers that are packed within 0 and this, as ports are, are their own codes. */
    public static final int SMALL_NUMBERS = 1 << 17;
    /** A one in each byte. */
    public static final long EACH_BYTE = 0x0101010101010101L;
    /** How many rows {@link #lookUp} takes. */
    public static final int RUN = Long.SIZE;

    private final @Nullable PackedLongs packed;
    private final int[] unpacked;
    private final int count;
    private final IntFunction<Value> values;
    private final TextBlocks.@Nullable Opened texts;
    private final boolean smallNumbers;

    private Codes(
            @Nullable PackedLongs packed,
            int[] unpacked,
            int count,
            IntFunction<Value> values,
            TextBlocks.@Nullable Opened texts,
            boolean smallNumbers) {
        this.packed = packed;
        this.unpacked = unpacked;
        this.count = count;
        this.values = values;
        this.texts = texts;
        this.smallNumbers = smallNumbers;
    }

    public static Codes of(Column column) {
        return column instanceof DecodedColumn encoded ? encoded.codes() : ofIds(column);
    }

    static Codes ofIds(Column column) {
        return new Codes(null, column.ids(), column.distinctValues(), column::value, null, false);
    }

    /** Of a column that holds only text, or with no texts only small numbers. {@code byRow} is null if every row has it. */
    static Codes ofCells(
            PackedLongs cells,
            int @Nullable [] byRow,
            int count,
            TextBlocks.@Nullable Opened texts,
            SharedValues shared) {
        return new Codes(
                byRow == null ? cells : null,
                byRow == null ? new int[0] : byRow,
                count,
                texts == null ? Value::of : texts.textsOf(cells.size(), shared),
                texts,
                texts == null);
    }

    /** How many of these rows have each code, by code plus one. */
    public int[] countsAmong(int[] rows) {
        int[] codeOfRow = packed == null ? unpacked : packed.toInts();
        int[] counts = new int[count + 1];
        for (int row : rows) {
            counts[codeOfRow[row] + 1]++;
        }
        return counts;
    }

    /** The same of all rows. */
    public int[] counts() {
        int[] counts = new int[count + 1];
        if (packed == null) {
            for (int code : unpacked) {
                counts[code + 1]++;
            }
        } else {
            packed.countInto(counts);
        }
        return counts;
    }

    /** A row's code, or {@link Column#ABSENT}. */
    public int at(int row) {
        return packed == null ? unpacked[row] : (int) packed.get(row);
    }

    /**
     * For the next {@link #RUN} rows, which must all exist, from a multiple of that: the table's entry for each code plus one,
     * eight to a word with the first lowest. No entry may be negative.
     */
    public void lookUp(int firstRow, byte[] table, long[] eights) {
        if (packed == null || !packed.lookUp(firstRow, table, eights)) {
            Arrays.fill(eights, 0);
            for (int i = 0; i < RUN; i++) {
                eights[i / Long.BYTES] |= (long) table[at(firstRow + i) + 1] << (i * Byte.SIZE);
            }
        }
    }

    /** Codes run from 0 to just below this. */
    public int count() {
        return count;
    }

    public Value value(int code) {
        return values.apply(code);
    }

    /** For the first codes, or none: the bits of the IPv4 address that each stands for, or 0 if its value must tell. */
    public int[] asIpv4() {
        return texts == null ? new int[0] : texts.asIpv4();
    }

    /** If so, a code means the same in every segment. */
    public boolean areSmallNumbers() {
        return smallNumbers;
    }
}
