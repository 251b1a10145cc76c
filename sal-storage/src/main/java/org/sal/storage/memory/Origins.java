package org.sal.storage.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.sal.api.Origin;

/** Where each row of a segment came from. A line is kept as its distance from the row, so runs of lines take no bits. */
record Origins(List<String> sources, PackedLongs sourceIds, PackedLongs lineMinusRow, PackedLongs positions) {
    Origin of(int row) {
        return new Origin(sources.get((int) sourceIds.get(row)), lineMinusRow.get(row) + row, (int) positions.get(row));
    }

    long bytes() {
        long names = sources.stream()
                .mapToLong(name -> Footprint.OBJECT + Footprint.array(name.length(), 1))
                .sum();
        return Footprint.OBJECT + names + sourceIds.bytes() + lineMinusRow.bytes() + positions.bytes();
    }

    static final class Builder {
        private final List<String> sources = new ArrayList<>();
        private long[] sourceIds = new long[64];
        private long[] lineMinusRow = new long[64];
        private long[] positions = new long[64];

        void add(int row, String source, long line, int position) {
            if (row == sourceIds.length) {
                sourceIds = Arrays.copyOf(sourceIds, 2 * row);
                lineMinusRow = Arrays.copyOf(lineMinusRow, 2 * row);
                positions = Arrays.copyOf(positions, 2 * row);
            }
            if (sources.isEmpty() || !sources.get(sources.size() - 1).equals(source)) {
                sources.add(source);
            }
            sourceIds[row] = sources.size() - 1L;
            lineMinusRow[row] = line - row;
            positions[row] = position;
        }

        /** Encodes the origins, and starts afresh. */
        Origins seal(int rows) {
            Origins origins = new Origins(
                    List.copyOf(sources),
                    new PackedLongs(sourceIds, rows),
                    new PackedLongs(lineMinusRow, rows),
                    new PackedLongs(positions, rows));
            sources.clear();
            return origins;
        }
    }
}
