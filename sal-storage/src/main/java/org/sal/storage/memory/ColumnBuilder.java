package org.sal.storage.memory;

import java.util.Arrays;
import org.sal.formats.event.Cell;
import org.sal.formats.time.IsoTime;
import org.sal.api.Times;

/** One field of a head. It holds only the rows that have the field, so rare fields cost little. */
final class ColumnBuilder {
    private final String name;
    private final IsoTime times = new IsoTime();
    private final Dictionary dictionary = new Dictionary();
    private int[] rows = new int[4];
    private char[] tags = new char[4];
    private long[] numbers = new long[4];
    private int size;

    ColumnBuilder(String name) { this.name = name; }

    String name() { return name; }

    boolean isEmpty() { return size == 0; }

    int textBytes() { return dictionary.usedBytes(); }

    void add(int row, Cell cell) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size);
            tags = Arrays.copyOf(tags, 2 * size);
            numbers = Arrays.copyOf(numbers, 2 * size);
        }
        int tag = Tag.of(cell.kind());
        long number = cell.number();
        if (Tag.isInDictionary(tag)) {
            number = cell.kind() == Cell.Kind.TEXT ? times.read(cell.bytes(), cell.from(), cell.to()) : Times.NONE;
            if (number != Times.NONE && times.style() != IsoTime.NO_STYLE) {
                tag = Tag.ofSpeltTime(times.style());
            } else {
                number = dictionary.idOf(cell.bytes(), cell.from(), cell.to());
            }
        }
        rows[size] = row;
        tags[size] = (char) tag;
        numbers[size++] = number;
    }

    /** Encodes the column, and starts afresh. */
    EncodedColumn seal(int rowsInSegment) {
        PackedLongs packedNumbers = new PackedLongs(numbers, size);
        for (int i = 0; i < size; i++) { numbers[i] = tags[i]; }
        EncodedColumn column = new EncodedColumn(Presence.of(rows, size, rowsInSegment), new PackedLongs(numbers, size), packedNumbers, new TextBlocks(dictionary));
        size = 0;
        dictionary.clear();
        return column;
    }
}
