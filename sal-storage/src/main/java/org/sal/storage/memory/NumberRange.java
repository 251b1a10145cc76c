package org.sal.storage.memory;

import org.sal.api.Column;

/** Finds the rows whose number lies in a range, straight on the packed bits. Both ends are included. */
public record NumberRange(long least, long most) {
    /** Sets the bits of the candidate rows that pass. Returns false, and does nothing, unless every row has a whole number. */
    public boolean markWholes(Column column, long[] candidates, long[] passed) {
        return mark(column, Tag.WHOLE, candidates, passed);
    }

    /** The same for times. */
    public boolean markTimes(Column column, long[] candidates, long[] passed) {
        return mark(column, Tag.TIME, candidates, passed);
    }

    private boolean mark(Column column, int tag, long[] candidates, long[] passed) {
        PackedLongs numbers = column instanceof DecodedColumn encoded ? encoded.numbersIfAll(tag) : null;
        for (int word = 0; numbers != null && word < candidates.length; word++) {
            long wanted = candidates[word] & ~passed[word];
            if (wanted != 0) {
                passed[word] |= numbers.within(word * Long.SIZE, wanted, least, most);
            }
        }
        return numbers != null;
    }
}
