package org.sal.storage.memory;

import java.util.Arrays;
import java.util.BitSet;
import org.sal.api.Times;
import org.sal.formats.event.Cell;
import org.sal.formats.time.IsoTime;

/**
 * One field of a head. It holds only the rows that have the field, so rare fields cost little. Most fields are in every
 * row with one tag, and then only their numbers are written.
 */
final class ColumnBuilder {
    private static final int MIXED = -1;

    private final String name;
    private final IsoTime times = new IsoTime();
    private final Dictionary dictionary = new Dictionary();

    private final PackedLongs.Builder numbers = new PackedLongs.Builder();
    private final PackedLongs.Builder tags = new PackedLongs.Builder();
    /** A bit for each row that has the field, once one has lacked it. */
    private long[] rows = {};

    private int onlyTag = MIXED;
    private int size;
    private boolean sparse;

    ColumnBuilder(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    boolean isEmpty() {
        return size == 0;
    }

    int textBytes() {
        return dictionary.usedBytes();
    }

    void add(int row, Cell cell) {
        Cell.Kind kind = cell.kind();
        if (kind == Cell.Kind.WHOLE) {
            append(row, Tag.WHOLE, cell.number());
        } else if (kind != Cell.Kind.TEXT || IsoTime.looksLikeOne(cell.bytes(), cell.from(), cell.to())) {
            addOther(row, cell);
        } else {
            append(row, Tag.TEXT, dictionary.idOf(cell.bytes(), cell.from(), cell.to()));
        }
    }

    private void addOther(int row, Cell cell) {
        Entry entry = entryOf(cell);
        append(row, entry.tag, entry.number);
    }

    /** How a value is kept, until the column is sealed. */
    record Entry(int tag, long number) {}

    Entry entryOf(Cell cell) {
        int tag = Tag.of(cell.kind());
        long number = tag == Tag.TEXT ? times.read(cell.bytes(), cell.from(), cell.to()) : Times.NONE;
        if (number != Times.NONE && times.style() != IsoTime.NO_STYLE) {
            tag = Tag.ofSpeltTime(times.style());
        } else {
            number = Tag.isInDictionary(tag) ? dictionary.idOf(cell.bytes(), cell.from(), cell.to()) : cell.number();
        }
        return new Entry(tag, number);
    }

    /** Adds the kept rows of another column, under their new numbers. */
    void copy(EncodedColumn other, BitSet kept, int[] newRows) {
        int[] otherRows = other.presence().rows();
        long[] otherNumbers = other.numbers().toArray();
        int[] otherTags = other.tags().toInts();
        TextBlocks.Opened texts = other.texts().open();
        int[] idsPlusOne = new int[other.texts().size()];
        for (int cell = 0; cell < otherNumbers.length; cell++) {
            int row = otherRows == null ? cell : otherRows[cell];
            if (kept.get(row)) {
                long number = otherNumbers[cell];
                if (Tag.isInDictionary(otherTags[cell])) {
                    int id = (int) number;
                    if (idsPlusOne[id] == 0) {
                        idsPlusOne[id] = texts.copyTo(dictionary, id) + 1;
                    }
                    number = idsPlusOne[id] - 1L;
                }
                append(newRows[row], otherTags[cell], number);
            }
        }
    }

    void append(int row, int tag, long number) {
        if (tag != onlyTag) {
            noteTag(tag);
        }
        if (row != size) {
            noteRow(row);
        }
        numbers.add(number);
        size++;
    }

    private void noteTag(int tag) {
        if (size == 0) {
            onlyTag = tag;
            return;
        }
        while (tags.size() < size) {
            tags.add(onlyTag);
        }
        onlyTag = MIXED;
        tags.add(tag);
    }

    private void noteRow(int row) {
        if (row >>> 6 >= rows.length) {
            rows = Arrays.copyOf(rows, 2 * (row >>> 6) + 1);
        }
        if (!sparse) {
            Arrays.fill(rows, 0, size >>> 6, -1L);
            rows[size >>> 6] = (1L << size) - 1;
            sparse = true;
        }
        rows[row >>> 6] |= 1L << row;
    }

    /** Encodes the column, and starts afresh. */
    EncodedColumn seal(int rowsInSegment) {
        BitSet present = BitSet.valueOf(rows);
        present.set(0, sparse ? 0 : size);
        EncodedColumn column = new EncodedColumn(
                Presence.of(present, rowsInSegment),
                onlyTag == MIXED ? tags.seal() : PackedLongs.repeating(onlyTag, size),
                numbers.seal(),
                new TextBlocks(dictionary));
        size = 0;
        onlyTag = MIXED;
        sparse = false;
        Arrays.fill(rows, 0);
        dictionary.clear();
        return column;
    }
}
