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
    private @Nullable Value[] values = {};

    DecodedColumn(EncodedColumn column, int rowCount, SharedValues shared) {
        this.shared = shared;
        this.column = column;
        this.rowCount = rowCount;
        texts = column.texts().open();
    }

    @Override
    public int[] ids() {
        if (ids == null) {
            long[] numbers = column.numbers().toArray();
            if (column.tags().isConstant() && column.tags().get(0) == Tag.TEXT) {
                values = new Value[column.texts().size()];
            } else {
                replaceWithIds(numbers);
            }
            int[] rows = column.presence().rows();
            int[] idOfRow = new int[rowCount];
            if (rows != null) {
                Arrays.fill(idOfRow, ABSENT);
            }
            for (int i = 0; i < numbers.length; i++) {
                idOfRow[rows == null ? i : rows[i]] = (int) numbers[i];
            }
            ids = idOfRow;
        }
        return ids;
    }

    /** Decodes each distinct cell once. Two cells may still be one value, such as a list spelt with and without spaces. */
    private void replaceWithIds(long[] numbers) {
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
        Arrays.setAll(numbers, cell -> idOfCell[cell]);
        values = idOfValue.keySet().toArray(Value[]::new);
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
    public @Nullable Value at(int row) {
        return column.numbers().size() == 0 ? null : Column.super.at(row);
    }

    @Override
    public long[] numbers(long otherwise) {
        long[] numbers = column.numbers().toArray();
        int[] rows = column.presence().rows();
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
