package org.sal.engine.ingest;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.sal.engine.backends.HadoopLibraries;
import org.sal.formats.bytes.Archives;

/**
 * Something to read.
 *
 * @param path null for standard input, for a stream, and for a file in HDFS, whose name is its URL
 * @param bytes its size as stored, or 0 if that is not known
 * @param stream for what is already open, such as a file in an archive
 */
public record Input(
        String name,
        @Nullable Path path,
        long bytes,
        Instant written,
        @Nullable InputStream stream) {
    public Input(String name, @Nullable Path path, long bytes, Instant written) {
        this(name, path, bytes, written, null);
    }

    /** Whether it can be opened more than once. */
    public boolean isFile() {
        return path != null && Files.isRegularFile(path);
    }

    /** Whether it is a file that holds others. */
    public boolean isArchive() throws IOException {
        if (!isFile()) {
            return false;
        }
        try (InputStream in = new BufferedInputStream(open())) {
            return Archives.isOne(in);
        }
    }

    static boolean isInHdfs(String name) {
        return name.startsWith("hdfs://");
    }

    public boolean isInHdfs() {
        return path == null && stream == null && isInHdfs(name);
    }

    public InputStream open() throws IOException {
        if (stream != null) {
            return stream;
        }
        if (isInHdfs()) {
            return HadoopLibraries.load().open(name, HadoopLibraries.configuration());
        }
        if (path == null) {
            return org.apache.commons.io.input.CloseShieldInputStream.wrap(System.in);
        }
        // A channel cannot tell how much a pipe holds, and fails when asked.
        return Files.isRegularFile(path) || !Files.isReadable(path)
                ? Files.newInputStream(path)
                : new FileInputStream(path.toFile());
    }
}
