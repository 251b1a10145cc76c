package org.sal.storage.memory;

import java.util.function.IntFunction;
import org.sal.api.Column;
import org.sal.api.Value;

/**
 * A column as one small number per row, in the cheapest way that its encoding allows. Unlike a {@link Column}'s ids, codes
 * may go unused, and their values are not kept.
 */
public final class Codes {
    /** Whole numbers that are packed within 0 and this, as ports are, are their own codes. */
    public static final int SMALL_NUMBERS = 1 << 17;

    private final int[] ofRow;
    private final int count;
    private final IntFunction<Value> values;
    private final boolean smallNumbers;

    Codes(int[] ofRow, int count, IntFunction<Value> values, boolean smallNumbers) {
        this.ofRow = ofRow;
        this.count = count;
        this.values = values;
        this.smallNumbers = smallNumbers;
    }

    public static Codes of(Column column) {
        return column instanceof DecodedColumn encoded ? encoded.codes() : ofIds(column);
    }

    static Codes ofIds(Column column) {
        return new Codes(column.ids(), column.distinctValues(), column::value, false);
    }

    /** Each row's code, or {@link Column#ABSENT}. */
    public int[] ofRow() {
        return ofRow;
    }

    /** Codes run from 0 to just below this. */
    public int count() {
        return count;
    }

    public Value value(int code) {
        return values.apply(code);
    }

    /** If so, a code means the same in every segment. */
    public boolean areSmallNumbers() {
        return smallNumbers;
    }
}
