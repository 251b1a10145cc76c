package org.sal.storage.folder;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.sal.api.Origin;
import org.sal.engine.store.BytesOut;
import org.sal.storage.memory.SealedRows;

/** Lays out a new segment: header, origins, columns, raw records, index. */
final class SegmentBytes {
    private final List<byte[]> parts = new ArrayList<>(List.of(FileHeader.SEGMENT.bytes()));
    private final SegmentIndex index;
    private int length = FileHeader.BYTES;

    SegmentBytes(long id, SealedRows rows, List<RawRecords.Block> raw, long stored, List<Long> replaces) {
        BytesOut out = new BytesOut();
        rows.origins().write(out);
        SegmentIndex.Part origins = add(out.take());
        Map<String, SegmentIndex.Part> columns = new LinkedHashMap<>();
        for (String field : new TreeSet<>(rows.fields())) {
            rows.column(field).write(out);
            columns.put(field, add(out.take()));
        }
        List<SegmentIndex.RawBlock> blocks = new ArrayList<>();
        raw.forEach(block ->
                blocks.add(new SegmentIndex.RawBlock(block.rows(), block.plainBytes(), add(block.compressed()))));
        index = new SegmentIndex(
                id,
                rows.size(),
                rows.firstTime(),
                rows.lastTime(),
                stored,
                replaces,
                sourcesOf(rows),
                origins,
                Collections.unmodifiableMap(columns),
                blocks);
        add(index.withTrailer());
    }

    private static Map<String, SegmentIndex.Lines> sourcesOf(SealedRows rows) {
        Map<String, SegmentIndex.Lines> sources = new TreeMap<>();
        for (int row = 0; row < rows.size(); row++) {
            Origin origin = rows.origins().of(row);
            sources.merge(
                    origin.source(), new SegmentIndex.Lines(1, origin.line(), origin.line()), SegmentIndex.Lines::plus);
        }
        return sources;
    }

    private SegmentIndex.Part add(byte[] bytes) {
        SegmentIndex.Part part =
                new SegmentIndex.Part(length, bytes.length, FileHeader.checksum(bytes, 0, bytes.length));
        parts.add(bytes);
        length = Math.addExact(length, bytes.length);
        return part;
    }

    int length() {
        return length;
    }

    /** To lie in the log itself. */
    Change.Add inLog() {
        ByteBuffer whole = ByteBuffer.allocate(length);
        parts.forEach(whole::put);
        return new Change.Add(index, length, whole.array());
    }

    /** Written and synced, but for its name. */
    Change.Add asFile(Disk disk) throws IOException {
        disk.save(SegmentIndex.fileName(index.id()), parts);
        return new Change.Add(index, length, null);
    }
}
