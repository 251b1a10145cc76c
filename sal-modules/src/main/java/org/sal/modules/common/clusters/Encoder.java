package org.sal.modules.common.clusters;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Fields;
import org.sal.api.Value;

/** Turns one field of a batch into a {@link Table}'s codes. */
final class Encoder {
    private final Column column;
    /** A row's own code if that is negative, else its id in the column. */
    private final int[] cells;

    private final int[] codeOfId;

    Encoder(Batch batch, String field) {
        column = batch.column(field);
        cells = new int[batch.size()];
        // Readers keep only valid numbers in these, and nearly every one is distinct, so ids would be wasted on them.
        boolean isPort = field.equals(Fields.SOURCE_PORT) || field.equals(Fields.TARGET_PORT);
        codeOfId = new int[isPort ? 0 : column.distinctValues()];
        if (isPort) {
            readNumbers();
        } else {
            readIds();
        }
    }

    private void readNumbers() {
        long[] numbers = column.numbers(-1);
        for (int row = 0; row < cells.length; row++) {
            cells[row] = Table.ownCode(numbers[row]);
        }
    }

    private void readIds() {
        Arrays.setAll(
                codeOfId,
                id -> column.value(id) instanceof Value.Whole whole ? Table.ownCode(whole.number()) : Table.ABSENT);
        int[] ids = column.ids();
        for (int row = 0; row < cells.length; row++) {
            int id = ids[row];
            cells[row] = id == Column.ABSENT || codeOfId[id] == Table.ABSENT ? id : codeOfId[id];
        }
    }

    /** Mixes each row's value into its hash, in the same way in every batch. */
    void addTo(int[] hashes) {
        int[] hashOfId = new int[codeOfId.length];
        Arrays.setAll(hashOfId, id -> column.value(id).text().hashCode());
        for (int row = 0; row < cells.length; row++) {
            hashes[row] = (hashes[row] + (cells[row] < 0 ? cells[row] : hashOfId[cells[row]])) * 0x9E3779B1;
        }
    }

    /** Adds to the dictionary only the values that these rows have. */
    int[] encode(int[] rows, List<Value> dictionary) {
        int[] codes = new int[rows.length];
        IntStream.Builder entered = IntStream.builder();
        for (int i = 0; i < rows.length; i++) {
            int cell = cells[rows[i]];
            if (cell >= 0 && codeOfId[cell] == Table.ABSENT) {
                codeOfId[cell] = dictionary.size();
                dictionary.add(column.value(cell));
                entered.add(cell);
            }
            codes[i] = cell < 0 ? cell : codeOfId[cell];
        }
        entered.build().forEach(id -> codeOfId[id] = Table.ABSENT);
        return codes;
    }
}
