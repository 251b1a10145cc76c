package org.sal.storage.memory;

import java.util.ArrayList;
import java.util.List;
import org.sal.api.Origin;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;

/** Where each row of a segment came from. A line is kept as its distance from the row, so runs of lines take no bits. */
public record Origins(List<String> sources, PackedLongs sourceIds, PackedLongs lineMinusRow, PackedLongs positions) {
    public static Origins read(BytesIn in) {
        return new Origins(in.getAll(in::getText), PackedLongs.read(in), PackedLongs.read(in), PackedLongs.read(in));
    }

    public void write(BytesOut out) {
        out.putAll(sources, out::putText);
        sourceIds.write(out);
        lineMinusRow.write(out);
        positions.write(out);
    }

    public Origin of(int row) {
        return new Origin(sources.get((int) sourceIds.get(row)), lineMinusRow.get(row) + row, (int) positions.get(row));
    }

    public long bytes() {
        long names = sources.stream()
                .mapToLong(name -> Footprint.OBJECT + Footprint.array(name.length(), 1))
                .sum();
        return Footprint.OBJECT + names + sourceIds.bytes() + lineMinusRow.bytes() + positions.bytes();
    }

    static final class Builder {
        private final List<String> sources = new ArrayList<>();
        private final PackedLongs.Builder sourceIds = new PackedLongs.Builder();
        private final PackedLongs.Builder lineMinusRow = new PackedLongs.Builder();
        private final PackedLongs.Builder positions = new PackedLongs.Builder();

        void add(int row, String source, long line, int position) {
            if (sources.isEmpty() || !sources.get(sources.size() - 1).equals(source)) {
                sources.add(source);
            }
            sourceIds.add(sources.size() - 1L);
            lineMinusRow.add(line - row);
            positions.add(position);
        }

        /** Encodes the origins, and starts afresh. */
        Origins seal() {
            Origins origins =
                    new Origins(List.copyOf(sources), sourceIds.seal(), lineMinusRow.seal(), positions.seal());
            sources.clear();
            return origins;
        }
    }
}
