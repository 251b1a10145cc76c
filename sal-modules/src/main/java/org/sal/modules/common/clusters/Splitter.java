package org.sal.modules.common.clusters;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.sal.api.Batch;
import org.sal.api.Value;

/** Cuts a batch into tables. Events that agree on what is required get the same bucket, in any batch and process. */
public final class Splitter {
    private static final int BUCKET_BITS = 5;
    static final int BUCKETS = 1 << BUCKET_BITS;

    private final List<Encoder> encoders;
    private final long[] times;
    private final int[] hashes;

    public Splitter(Batch batch, Likeness likeness) {
        encoders = likeness.columns().stream()
                .map(field -> new Encoder(batch, field))
                .toList();
        times = batch.times();
        hashes = new int[times.length];
        likeness.require()
                .forEach(
                        field -> encoders.get(likeness.columns().indexOf(field)).addTo(hashes));
    }

    public int bucket(int row) {
        return hashes[row] >>> (Integer.SIZE - BUCKET_BITS);
    }

    public long time(int row) {
        return times[row];
    }

    public Table table(int[] rows) {
        List<Value> dictionary = new ArrayList<>();
        int[][] codes = new int[encoders.size()][];
        Arrays.setAll(codes, column -> encoders.get(column).encode(rows, dictionary));
        long[] selected = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            selected[i] = times[rows[i]];
        }
        return new Table(codes, selected, dictionary);
    }
}
