package org.sal.engine.intake;

import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import org.sal.formats.ChunkParser;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.event.FieldNames;

/** Parsers between their uses. One that has met a sensor's records reads the next ones faster. */
final class Parsers {
    private static final int MOST_IDLE = 16;
    private static final int MOST_NAMES = 2000;
    private static final int MOST_CHUNK_BYTES = 1 << 20;

    private final BlockingDeque<Kit> idle = new LinkedBlockingDeque<>(MOST_IDLE);

    record Kit(FieldNames names, ChunkParser parser, Chunk chunk) {
        /** What one sender has made of it must not count against the next. */
        boolean isWorn() {
            return names.size() > MOST_NAMES || chunk.bytes().length > MOST_CHUNK_BYTES;
        }
    }

    Kit take() {
        Kit kit = idle.pollFirst();
        if (kit != null) {
            return kit;
        }
        FieldNames names = new FieldNames();
        return new Kit(names, new ChunkParser(names), new Chunk());
    }

    void giveBack(Kit kit) {
        if (!kit.isWorn()) {
            idle.offerFirst(kit);
        }
    }
}
