package org.sal.engine.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.sal.api.SalException;
import org.sal.formats.ChunkParser;
import org.sal.formats.ChunkReport;
import org.sal.formats.ReadOptions;
import org.sal.formats.Source;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.event.EventSink;

/** Reads every record of an input. */
public final class WholeReading implements Reading {
    private final BoundedInputStream counted;
    private final Source source;

    /** Closes the stream if it holds nothing that we can read. */
    public WholeReading(String name, InputStream raw, Instant written, ReadOptions options, ChunkCutter.Tap tap)
            throws IOException {
        try {
            counted = BoundedInputStream.builder().setInputStream(raw).get();
            source = new Source(name, counted, written, options, tap);
        } catch (IOException | SalException unreadable) {
            IOUtils.closeQuietly(raw);
            throw unreadable;
        }
    }

    /** Reads every record after a bookmark, at which the stream starts. */
    public WholeReading(String name, InputStream rest, Source.Bookmark from, ReadOptions options, ChunkCutter.Tap tap)
            throws IOException {
        counted = BoundedInputStream.builder().setInputStream(rest).get();
        source = new Source(name, counted, from, options, tap);
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public long bytesRead() {
        return counted.getCount();
    }

    @Override
    public ChunkReport parse(ChunkParser parser, Chunk chunk, EventSink sink) {
        return parser.parse(source, chunk, sink);
    }
}
