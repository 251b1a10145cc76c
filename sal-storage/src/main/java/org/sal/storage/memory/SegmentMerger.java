package org.sal.storage.memory;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.sal.api.Fields;
import org.sal.api.Origin;
import org.sal.api.Times;

/** Makes one segment of chosen rows of others. It copies encoded cells, and makes no value. */
public final class SegmentMerger {
    private final Map<String, ColumnBuilder> columns = new HashMap<>();
    private final Origins.Builder origins = new Origins.Builder();
    private int rows;

    public void add(Segment.Parts segment, BitSet kept) {
        int[] newRows = new int[segment.size()];
        Origins from = segment.origins();
        for (int row = kept.nextSetBit(0); row >= 0; row = kept.nextSetBit(row + 1)) {
            Origin origin = from.of(row);
            origins.add(rows, origin.source(), origin.line(), origin.position());
            newRows[row] = rows++;
        }
        for (String field : segment.fields()) {
            columns.computeIfAbsent(field, ColumnBuilder::new).copy(segment.column(field), kept, newRows);
        }
    }

    public SealedRows seal() {
        Map<String, EncodedColumn> sealed = new HashMap<>();
        columns.forEach((field, column) -> {
            if (!column.isEmpty()) {
                sealed.put(field, column.seal(rows));
            }
        });
        long[] times = sealed.getOrDefault(Fields.CREATION_TIME, EncodedColumn.ABSENT)
                .numbers()
                .toArray();
        return new SealedRows(
                rows,
                sealed,
                origins.seal(),
                Arrays.stream(times).min().orElse(Times.NONE),
                Arrays.stream(times).max().orElse(Times.NONE));
    }
}
