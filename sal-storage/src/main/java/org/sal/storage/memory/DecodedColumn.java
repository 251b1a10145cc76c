package org.sal.storage.memory;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sal.api.Column;
import org.sal.api.Value;
import org.sal.formats.event.Cell;

/** A column as a module reads it. Each part is decoded when it is first asked for. */
final class DecodedColumn implements Column {
    private final EncodedColumn column;
    private final int rowCount;
    private final SharedValues shared;
    private final TextBlocks.Opened texts;
    private int @Nullable [] ids;
    private boolean idsAreOfTexts;
    private @Nullable Value[] values = {};
    private final int @Nullable [] rows;

    DecodedColumn(EncodedColumn column, int rowCount, SharedValues shared) {
        this.shared = shared;
        this.column = column;
        this.rowCount = rowCount;
        texts = column.texts().open();
        rows = column.presence().rows();
    }

    @Override
    public int[] ids() {
        if (ids == null) {
            if (holdsOnly(Tag.TEXT)) {
                idsAreOfTexts = true;
                values = new Value[column.texts().size()];
                ids = byRow(column.numbers().toInts());
            } else {
                ids = byRow(idsOfCells());
            }
        }
        return ids;
    }

    Codes codes() {
        boolean text = holdsOnly(Tag.TEXT);
        int count = text
                ? column.texts().size()
                : holdsOnly(Tag.WHOLE) ? column.numbers().smallBound() : -1;
        if (!text && (count < 0 || count > Codes.SMALL_NUMBERS)) {
            return Codes.ofIds(this);
        }
        return Codes.ofCells(
                column.numbers(),
                rows == null ? null : byRow(column.numbers().toInts()),
                count,
                text ? texts : null,
                shared);
    }

    @Override
    public boolean mayHoldWords() {
        return column.texts().size() > 0;
    }

    /** Null unless every row has a number with this tag. */
    @Nullable
    PackedLongs numbersIfAll(int tag) {
        return rows == null && holdsOnly(tag) ? column.numbers() : null;
    }

    private boolean holdsOnly(int tag) {
        return column.tags().isConstant() && column.tags().get(0) == tag;
    }

    private int[] byRow(int[] ofCell) {
        if (rows == null) {
            return ofCell;
        }
        int[] ofRow = new int[rowCount];
        Arrays.fill(ofRow, ABSENT);
        for (int cell = 0; cell < ofCell.length; cell++) {
            ofRow[rows[cell]] = ofCell[cell];
        }
        return ofRow;
    }

    /** Decodes each distinct cell once. Two cells may still be one value, such as a list spelt with and without spaces. */
    private int[] idsOfCells() {
        long[] numbers = column.numbers().toArray();
        long[] tags = column.tags().toArray();
        int bits = 33 - Integer.numberOfLeadingZeros(numbers.length);
        int[] cellsPlusOne = new int[1 << bits];
        int[] idOfCell = new int[numbers.length];
        Map<Value, Integer> idOfValue = new LinkedHashMap<>();
        for (int cell = 0; cell < numbers.length; cell++) {
            int slot = (int) (((numbers[cell] * 8 + tags[cell]) * 0x9E3779B97F4A7C15L) >>> (64 - bits));
            int same = cellsPlusOne[slot] - 1;
            while (same >= 0 && (numbers[same] != numbers[cell] || tags[same] != tags[cell])) {
                slot = (slot + 1) & (cellsPlusOne.length - 1);
                same = cellsPlusOne[slot] - 1;
            }
            if (same >= 0) {
                idOfCell[cell] = idOfCell[same];
            } else {
                cellsPlusOne[slot] = cell + 1;
                idOfCell[cell] = idOfValue.computeIfAbsent(
                        Tag.decode((int) tags[cell], numbers[cell], texts), unseen -> idOfValue.size());
            }
        }
        values = idOfValue.keySet().toArray(Value[]::new);
        return idOfCell;
    }

    @Override
    public int distinctValues() {
        if (column.numbers().size() > 0) {
            ids();
        }
        return values.length;
    }

    @Override
    public Value value(int id) {
        Value value = values[Objects.checkIndex(id, distinctValues())];
        if (value == null) {
            value = shared.share(texts.value(Cell.Kind.TEXT, id));
            values[id] = value;
        }
        return value;
    }

    @Override
    public int copyText(int id, char[] into) {
        return idsAreOfTexts ? texts.copyAscii(Objects.checkIndex(id, values.length), into) : -1;
    }

    @Override
    public @Nullable Value at(int row) {
        if (ids != null) {
            return Column.super.at(row);
        }
        int cell = rows == null ? Objects.checkIndex(row, rowCount) : Arrays.binarySearch(rows, row);
        return cell < 0
                ? null
                : Tag.decode((int) column.tags().get(cell), column.numbers().get(cell), texts);
    }

    @Override
    public long[] numbers(long otherwise) {
        long[] numbers = column.numbers().toArray();
        if (rows == null
                && column.tags().isConstant()
                && Tag.isNumber((int) column.tags().get(0))) {
            return numbers;
        }
        long[] numberOfRow = new long[rowCount];
        Arrays.fill(numberOfRow, otherwise);
        for (int i = 0; i < numbers.length; i++) {
            if (Tag.isNumber((int) column.tags().get(i))) {
                numberOfRow[rows == null ? i : rows[i]] = numbers[i];
            }
        }
        return numberOfRow;
    }
}
