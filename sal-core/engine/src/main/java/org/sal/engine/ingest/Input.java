package org.sal.engine.ingest;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something to read.
 *
 * @param path null for standard input
 * @param bytes its size as stored, or 0 if that is not known
 */
public record Input(String name, @Nullable Path path, long bytes, Instant written) {
    public InputStream open() throws IOException {
        if (path == null) {
            return org.apache.commons.io.input.CloseShieldInputStream.wrap(System.in);
        }
        // A channel cannot tell how much a pipe holds, and fails when asked.
        return Files.isRegularFile(path) || !Files.isReadable(path)
                ? Files.newInputStream(path)
                : new FileInputStream(path.toFile());
    }
}
