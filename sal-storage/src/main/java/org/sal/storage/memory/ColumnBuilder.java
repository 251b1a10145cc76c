package org.sal.storage.memory;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.formats.event.Cell;
import org.sal.formats.time.IsoTime;

/**
 * One field of a head. It holds only the rows that have the field, so rare fields cost little. Most fields are in every
 * row with one tag, and then only their numbers are written.
 */
final class ColumnBuilder {
    private final String name;
    private final IsoTime times = new IsoTime();
    private final Dictionary dictionary = new Dictionary();
    private final BitSet rows = new BitSet();
    private long[] numbers = new long[4];
    private int size;
    private int firstTag;

    /** Null while every cell has the first one's tag. */
    private long @Nullable [] tags;

    ColumnBuilder(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Returns by how many bytes the dictionary grew. */
    int add(int row, Cell cell) {
        int tag = Tag.of(cell.kind());
        if (!Tag.isInDictionary(tag)) {
            append(row, tag, cell.number());
            return 0;
        }
        long time = cell.kind() == Cell.Kind.TEXT ? times.read(cell.bytes(), cell.from(), cell.to()) : Times.NONE;
        if (time != Times.NONE && times.style() != IsoTime.NO_STYLE) {
            append(row, Tag.ofSpeltTime(times.style()), time);
            return 0;
        }
        int before = dictionary.usedBytes();
        append(row, tag, dictionary.idOf(cell.bytes(), cell.from(), cell.to()));
        return dictionary.usedBytes() - before;
    }

    private void append(int row, int tag, long number) {
        if (size == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * size);
        }
        if (size == 0) {
            firstTag = tag;
        }
        if (tags != null || tag != firstTag) {
            noteTag(tag);
        }
        if (row != size) {
            noteRow(row);
        }
        numbers[size++] = number;
    }

    private void noteTag(int tag) {
        if (tags == null) {
            tags = new long[numbers.length];
            Arrays.fill(tags, firstTag);
        } else if (tags.length < numbers.length) {
            tags = Arrays.copyOf(tags, numbers.length);
        }
        tags[size] = tag;
    }

    private void noteRow(int row) {
        if (rows.isEmpty()) {
            rows.set(0, size);
        }
        rows.set(row);
    }

    /** Encodes the column, and starts afresh. */
    EncodedColumn seal(int rowsInSegment) {
        if (rows.isEmpty()) {
            rows.set(0, size);
        }
        EncodedColumn column = new EncodedColumn(
                Presence.of(rows, rowsInSegment),
                tags == null ? new PackedLongs(firstTag, size) : new PackedLongs(tags, size),
                new PackedLongs(numbers, size),
                new TextBlocks(dictionary));
        size = 0;
        tags = null;
        rows.clear();
        dictionary.clear();
        return column;
    }
}
