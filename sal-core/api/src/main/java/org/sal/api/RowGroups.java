package org.sal.api;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A batch's rows, grouped by their values in some fields. It compares ids, and makes one key per group. */
public final class RowGroups {
    private final List<Column> columns;
    private final int[] groupOfRow;
    private final int[] firstRows;
    private int count;

    public RowGroups(Batch batch, List<String> fields) {
        columns = fields.stream().map(batch::column).toList();
        int rows = batch.size();
        int[][] ids = columns.stream()
                .filter(column -> column.distinctValues() > 0)
                .map(Column::ids)
                .toArray(int[][]::new);
        int[] hashes = new int[rows];
        for (int[] column : ids) {
            for (int row = 0; row < rows; row++) {
                hashes[row] = (hashes[row] + column[row]) * 0x9E3779B1;
            }
        }
        int bits = 33 - Integer.numberOfLeadingZeros(rows);
        int[] groupsPlusOne = new int[1 << bits];
        groupOfRow = new int[rows];
        firstRows = new int[rows];
        for (int row = 0; row < rows; row++) {
            int slot = hashes[row] >>> (32 - bits);
            while (groupsPlusOne[slot] != 0 && !agree(ids, row, firstRows[groupsPlusOne[slot] - 1])) {
                slot = (slot + 1) & (groupsPlusOne.length - 1);
            }
            if (groupsPlusOne[slot] == 0) {
                firstRows[count++] = row;
                groupsPlusOne[slot] = count;
            }
            groupOfRow[row] = groupsPlusOne[slot] - 1;
        }
    }

    private static boolean agree(int[][] ids, int row, int other) {
        for (int[] column : ids) {
            if (column[row] != column[other]) {
                return false;
            }
        }
        return true;
    }

    /** Groups are numbered from 0 to just below this. */
    public int count() {
        return count;
    }

    public int groupOf(int row) {
        return groupOfRow[row];
    }

    /** The column of a field, by its place among the fields. */
    public Column column(int field) {
        return columns.get(field);
    }

    /** For each group, the id of its value in that column. */
    public int[] ids(int field) {
        int[] ids = new int[count];
        if (columns.get(field).distinctValues() == 0) {
            Arrays.fill(ids, Column.ABSENT);
            return ids;
        }
        int[] idOfRow = columns.get(field).ids();
        for (int group = 0; group < count; group++) {
            ids[group] = idOfRow[firstRows[group]];
        }
        return ids;
    }

    public Key key(int group) {
        @Nullable Value[] values = new Value[columns.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = columns.get(i).at(firstRows[group]);
        }
        return new Key(values);
    }

    /** Deals one number per row out to the groups, and sorts each group's numbers. */
    public long[][] sorted(long[] numberOfRow) {
        int[] left = new int[count];
        for (int group : groupOfRow) {
            left[group]++;
        }
        long[][] numbers = new long[count][];
        Arrays.setAll(numbers, group -> new long[left[group]]);
        for (int row = groupOfRow.length - 1; row >= 0; row--) {
            int group = groupOfRow[row];
            numbers[group][--left[group]] = numberOfRow[row];
        }
        for (long[] group : numbers) {
            Arrays.sort(group);
        }
        return numbers;
    }
}
