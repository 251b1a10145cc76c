package org.sal.mapreduce;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.engine.ingest.Reading;
import org.sal.engine.ingest.WholeReading;
import org.sal.formats.ChunkParser;
import org.sal.formats.ChunkReport;
import org.sal.formats.ReadOptions;
import org.sal.formats.Source;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.Framer;
import org.sal.formats.event.EventSink;

/** Reads a part of a file on one thread, and notes what the client needs to join it to the parts before it. */
final class PartReading implements Reading {
    private final long from;
    private final Reading reading;
    private final Map<String, String> guesses = new LinkedHashMap<>();
    private long lines;
    private Parsed.@Nullable Dated first;
    private Parsed.@Nullable Dated last;

    PartReading(Piece piece, ReadOptions options, Configuration settings) throws IOException {
        Source.Bookmark top;
        try (Source whole = piece.detect(options, settings)) {
            top = whole.bookmark().orElseThrow(() -> new SalException(piece.name() + " changed while it was read."));
        }
        from = piece.from() == 0 ? top.offset() : piece.lineAt(piece.from(), settings);
        long bytes = Math.max(0, piece.lineAt(piece.to(), settings) - from);
        InputStream part = bytes == 0
                ? InputStream.nullInputStream()
                : BoundedInputStream.builder()
                        .setInputStream(piece.openAt(from, settings))
                        .setMaxCount(bytes)
                        .get();
        reading = new WholeReading(
                piece.name(),
                part,
                top,
                options,
                (chunk, length) -> lines += Bytes.count(chunk.bytes(), 0, length, '\n'));
    }

    @Override
    public Source source() {
        return reading.source();
    }

    @Override
    public long bytesRead() {
        return reading.bytesRead();
    }

    /** Guesses are kept back, since each is told once for the whole file. */
    @Override
    public ChunkReport parse(ChunkParser parser, Chunk chunk, EventSink sink) {
        ChunkReport report;
        try {
            report = reading.parse(parser, chunk, sink);
        } catch (SalException pastALimit) {
            throw new SalException(
                    "counting lines from byte " + Words.number(from) + ", " + pastALimit.getMessage(), pastALimit);
        }
        report.guesses().forEach(guesses::putIfAbsent);
        noteDates(chunk);
        return new ChunkReport(report.events(), report.formats(), report.rejections(), Map.of());
    }

    private void noteDates(Chunk chunk) {
        for (int index = 0; first == null && index < chunk.size(); index++) {
            first = dateOf(chunk, index);
        }
        Parsed.Dated latest = null;
        for (int index = chunk.size() - 1; first != null && latest == null && index >= 0; index--) {
            latest = dateOf(chunk, index);
        }
        last = latest == null ? last : latest;
    }

    private static Parsed.@Nullable Dated dateOf(Chunk chunk, int index) {
        Chunk.Span span = chunk.span(index);
        int day = Framer.LINES.yearlessDay(chunk.bytes(), span.from, span.to);
        return day == 0 ? null : new Parsed.Dated(day, span.year);
    }

    Parsed.Part outcome() {
        return new Parsed.Part(lines, first, last, guesses);
    }
}
