package org.sal.engine.imports;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.sal.api.Origin;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;
import org.sal.formats.ChunkParser;
import org.sal.formats.Source;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.event.FieldNames;

/** Settles whether a file is the beginning of a longer import, by comparing its last records with the stored ones. */
final class OlderCopy {
    /** More than any header. Agreement this far stands in for records that have expired. */
    private static final int CONVINCING_BYTES = 1 << 17;

    private OlderCopy() {}

    /** Whether the source, which agrees with the import through {@code agreedBytes}, does so to its end. */
    static boolean test(Source source, long agreedBytes, ImportedFile longer, DurableStore store) throws IOException {
        if (!source.header().equals(longer.content().header())) {
            return false;
        }
        NavigableMap<Origin, byte[]> tail = new TreeMap<>();
        AtomicLong endOfLastEvent = new AtomicLong();
        ChunkParser parser = new ChunkParser(new FieldNames());
        Chunk chunk = new Chunk();
        while (source.next(chunk)) {
            if (chunk.endOfLastRecord() > agreedBytes) {
                parser.parse(source, chunk, (draft, name, line, position) -> {
                    if (chunk.offset() + draft.rawTo() > agreedBytes) {
                        endOfLastEvent.set(chunk.offset() + draft.rawTo());
                        tail.put(
                                new Origin(longer.name(), line, position),
                                Arrays.copyOfRange(draft.rawBytes(), draft.rawFrom(), draft.rawTo()));
                    }
                });
            }
        }
        Map<Origin, byte[]> stored;
        try (StoredEvents events = store.events()) {
            stored = events.rawRecords(tail.keySet());
        }
        return tail.entrySet().stream().allMatch(record -> {
            byte[] other = stored.get(record.getKey());
            if (other == null) {
                return agreedBytes >= CONVINCING_BYTES;
            }
            // The copy may have been taken in the middle of its last record.
            boolean cut = record.getKey().equals(tail.lastKey()) && endOfLastEvent.get() == source.offset();
            return cut
                    ? Bytes.startsWith(other, 0, other.length, record.getValue())
                    : Arrays.equals(other, record.getValue());
        });
    }
}
