package org.sal.api;

import org.jspecify.annotations.Nullable;

/**
 * One field of one batch, for use by one thread. Work on {@link #ids()} and look at each distinct value once.
 *
 * <p>Ids belong to this batch alone, and their order means nothing: whatever leaves the batch must hold values.
 */
public interface Column {
    /** The id of a row that lacks the field. */
    int ABSENT = -1;

    /** For each row, the id of its value, or {@link #ABSENT}. Equal values have equal ids. Do not change it. */
    int[] ids();

    /** Ids run from 0 to just below this. */
    int distinctValues();

    Value value(int id);

    /** For each row, its whole number or its time in microseconds, else {@code otherwise}. */
    long[] numbers(long otherwise);

    /** False if it is known, without decoding, to hold only integers, flags and times, be they written as text. */
    default boolean mayHoldWords() {
        return true;
    }

    /**
     * Copies a value's text without making the value, and returns its length. It returns -1 if the value is not text, does not fit or
     * is not so easily had; take {@link #value} then.
     */
    default int copyText(int id, char[] into) {
        return -1;
    }

    default @Nullable Value at(int row) {
        int id = ids()[row];
        return id == ABSENT ? null : value(id);
    }
}
