package org.sal.engine.ingest;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.sal.formats.ChunkParser;
import org.sal.formats.ChunkReport;
import org.sal.formats.Source;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.event.EventSink;

/** One input while it is read. */
public interface Reading {
    Source source();

    /** How much of the input has been taken, as it is stored. */
    long bytesRead();

    /** Called from any thread, once for each chunk. */
    ChunkReport parse(ChunkParser parser, Chunk chunk, EventSink sink);

    /** Called once the last chunk is cut. */
    default void ended() {}

    /** Decides how each input is read. */
    interface Opener {
        /** Null ends the round; the next one asks again. */
        @Nullable
        Reading open(Input input) throws IOException;
    }
}
