package org.sal.mapreduce;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.time.Instant;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.WholeReading;
import org.sal.formats.ReadOptions;
import org.sal.formats.Source;
import org.sal.formats.bytes.ChunkCutter;

/**
 * A whole input, or those of its lines that start between two offsets.
 *
 * @param location a URL, or else a path on the client's machine
 * @param year that of its first date without one, if that is known better than from the options; else 0
 * @param problem why the client could not send it, without a full stop
 */
record Piece(
        String name,
        String location,
        Instant written,
        long from,
        long to,
        int year,
        @Nullable String problem) implements Serializable {
    static final long WHOLE = -1;

    boolean isWhole() {
        return from == WHOLE;
    }

    long bytes() {
        return to - Math.max(0, from);
    }

    boolean isOnTheClient() {
        return new File(location).isAbsolute();
    }

    Piece between(long start, long end) {
        return new Piece(name, location, written, start, end, year, problem);
    }

    Piece startingIn(int trueYear) {
        return new Piece(name, location, written, from, to, trueYear, problem);
    }

    InputStream openAt(long offset, Configuration settings) throws IOException {
        if (isOnTheClient()) {
            return Channels.newInputStream(
                    Files.newByteChannel(java.nio.file.Path.of(location)).position(offset));
        }
        Path path = new Path(location);
        FSDataInputStream in = path.getFileSystem(settings).open(path);
        in.seek(offset);
        return in;
    }

    /** A whole one. It is opened when it is first read, since a mapper may have thousands. */
    Input asInput(Configuration settings) {
        if (isOnTheClient()) {
            return new Input(name, java.nio.file.Path.of(location), bytes(), written);
        }
        return new Input(name, null, bytes(), written, new LateStream(() -> {
            if (problem != null) {
                throw new FileNotFoundException(problem);
            }
            return openAt(0, settings);
        }));
    }

    /** Looks at the input's beginning, as any reading does. */
    Source detect(ReadOptions options, Configuration settings) throws IOException {
        return new WholeReading(name, openAt(0, settings), written, options, ChunkCutter.Tap.NONE).source();
    }

    /** The first start of a line from an offset above zero on, or the end. */
    long lineAt(long offset, Configuration settings) throws IOException {
        try (InputStream in = new BufferedInputStream(openAt(offset - 1, settings))) {
            long at = offset;
            for (int read = in.read(); read >= 0 && read != '\n'; read = in.read()) {
                at++;
            }
            return at;
        }
    }
}
