package org.sal.storage.memory;

import java.util.Arrays;
import java.util.List;
import org.sal.api.Value;
import org.sal.formats.event.Cell;
import org.sal.formats.time.IsoTime;

/**
 * What a stored cell's number means: the value itself, or an id in the dictionary. A tag is a {@link Cell.Kind}, or says
 * that text which spells a time is kept as that time, and in which style it was spelt.
 */
final class Tag {
    /** By their tags. Data folders hold these, so the order is fixed. */
    private static final List<Cell.Kind> KINDS = List.of(
            Cell.Kind.ABSENT,
            Cell.Kind.TEXT,
            Cell.Kind.WHOLE,
            Cell.Kind.TIME,
            Cell.Kind.FLAG,
            Cell.Kind.DECIMAL,
            Cell.Kind.LIST);

    private static final int[] TAG_OF_KIND =
            Arrays.stream(Cell.Kind.values()).mapToInt(KINDS::indexOf).toArray();

    static final int TEXT = of(Cell.Kind.TEXT);
    static final int WHOLE = of(Cell.Kind.WHOLE);

    static final int TIME = of(Cell.Kind.TIME);
    private static final int IN_DICTIONARY = 1 << TEXT | 1 << of(Cell.Kind.DECIMAL) | 1 << of(Cell.Kind.LIST);

    private static final int KIND_BITS = 3;
    private static final int SPELT_TIME = 7;

    private Tag() {}

    @SuppressWarnings("EnumOrdinal") // It only indexes a table that is made from the same enum.
    static int of(Cell.Kind kind) {
        return TAG_OF_KIND[kind.ordinal()];
    }

    static int ofSpeltTime(int style) {
        return style << KIND_BITS | SPELT_TIME;
    }

    static boolean isSpeltTime(int tag) {
        return (tag & SPELT_TIME) == SPELT_TIME;
    }

    static boolean isInDictionary(int tag) {
        return (IN_DICTIONARY & (1 << (tag & SPELT_TIME))) != 0;
    }

    static boolean isNumber(int tag) {
        return tag == WHOLE || tag == TIME || isSpeltTime(tag);
    }

    static Value decode(int tag, long number, TextBlocks.Opened texts) {
        if (isSpeltTime(tag)) {
            return Value.of(IsoTime.write(number, tag >> KIND_BITS));
        }
        return isInDictionary(tag)
                ? texts.value(KINDS.get(tag), (int) number)
                : Cell.decode(KINDS.get(tag), number, new byte[0], 0, 0);
    }
}
