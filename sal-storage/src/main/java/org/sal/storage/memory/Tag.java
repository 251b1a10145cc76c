package org.sal.storage.memory;

import org.sal.api.Value;
import org.sal.formats.event.Cell;
import org.sal.formats.time.IsoTime;

/**
 * What a stored cell's number means: the value itself, or an id in the dictionary. A tag is a {@link Cell.Kind}, or says
 * that text which spells a time is kept as that time, and in which style it was spelt.
 */
final class Tag {
    static final int TEXT = of(Cell.Kind.TEXT);
    static final int WHOLE = of(Cell.Kind.WHOLE);

    private static final int IN_DICTIONARY = 1 << TEXT | 1 << of(Cell.Kind.DECIMAL) | 1 << of(Cell.Kind.LIST);
    private static final Cell.Kind[] KINDS = Cell.Kind.values();
    private static final int KIND_BITS = 3;
    private static final int SPELT_TIME = 7;

    private Tag() {}

    @SuppressWarnings("EnumOrdinal") // Tags live in memory only.
    static int of(Cell.Kind kind) {
        return kind.ordinal();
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
        return tag == of(Cell.Kind.WHOLE) || tag == of(Cell.Kind.TIME) || isSpeltTime(tag);
    }

    static Value decode(int tag, long number, TextBlocks.Opened texts) {
        if (isSpeltTime(tag)) {
            return Value.of(IsoTime.write(number, tag >> KIND_BITS));
        }
        return isInDictionary(tag)
                ? texts.value(KINDS[tag], (int) number)
                : Cell.decode(KINDS[tag], number, new byte[0], 0, 0);
    }
}
