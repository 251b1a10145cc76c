package org.sal.modules.common.clusters;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Value;

/** Cuts a batch into tables. Events that agree on what is required get the same bucket, in any batch and process. */
public final class Splitter {
    private static final int BUCKET_BITS = 5;
    public static final int BUCKETS = 1 << BUCKET_BITS;

    private final List<Column> columns;
    private final long[] times;
    private final int[] hashes;
    private final int[][] codeOfId;

    public Splitter(Batch batch, Likeness likeness) {
        columns = likeness.columns().stream().map(batch::column).toList();
        times = batch.times();
        hashes = new int[times.length];
        likeness.require()
                .forEach(field -> addToHashes(columns.get(likeness.columns().indexOf(field))));
        codeOfId = columns.stream().map(Splitter::ownCodes).toArray(int[][]::new);
    }

    private void addToHashes(Column column) {
        int[] hashOfId = new int[column.distinctValues()];
        Arrays.setAll(hashOfId, id -> column.value(id).text().hashCode());
        int[] ids = column.ids();
        for (int row = 0; row < ids.length; row++) {
            hashes[row] = (hashes[row] + (ids[row] == Column.ABSENT ? 0 : hashOfId[ids[row]])) * 0x9E3779B1;
        }
    }

    private static int[] ownCodes(Column column) {
        int[] codes = new int[column.distinctValues()];
        Arrays.setAll(codes, id -> Table.ownCode(column.value(id)));
        return codes;
    }

    public int bucket(int row) {
        return hashes[row] >>> (Integer.SIZE - BUCKET_BITS);
    }

    public long time(int row) {
        return times[row];
    }

    /** A table of these rows, whose dictionary has only their values. */
    public Table table(int[] rows) {
        List<Value> dictionary = new ArrayList<>();
        int[][] codes = new int[columns.size()][];
        Arrays.setAll(codes, column -> encode(columns.get(column), codeOfId[column], rows, dictionary));
        long[] selected = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            selected[i] = times[rows[i]];
        }
        return new Table(codes, selected, dictionary);
    }

    private static int[] encode(Column column, int[] codeOfId, int[] rows, List<Value> dictionary) {
        int[] ids = column.ids();
        int[] codes = new int[rows.length];
        IntStream.Builder entered = IntStream.builder();
        for (int i = 0; i < rows.length; i++) {
            int id = ids[rows[i]];
            if (id != Column.ABSENT && codeOfId[id] == Table.ABSENT) {
                codeOfId[id] = dictionary.size();
                dictionary.add(column.value(id));
                entered.add(id);
            }
            codes[i] = id == Column.ABSENT ? Table.ABSENT : codeOfId[id];
        }
        entered.build().forEach(id -> codeOfId[id] = Table.ABSENT);
        return codes;
    }
}
