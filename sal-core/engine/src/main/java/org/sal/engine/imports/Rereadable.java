package org.sal.engine.imports;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.TeeInputStream;
import org.jspecify.annotations.Nullable;
import org.sal.engine.ingest.Input;

/** An input that can be read from its start again. What a pipe has given is kept in a temporary file for that. */
final class Rereadable implements Closeable {
    private final Input input;
    private @Nullable InputStream pipe;
    private @Nullable Path spool;

    Rereadable(Input input) {
        this.input = input;
    }

    /** For a look, after which it will be read again. */
    InputStream look() throws IOException {
        if (input.isFile()) {
            return input.open();
        }
        if (pipe == null || spool == null) {
            pipe = input.open();
            spool = Files.createTempFile("sal-import-", ".tmp");
            spool.toFile().deleteOnExit();
        }
        // The sequence turns to the pipe only after the end of what is kept, so it never reads its own copy.
        OutputStream kept = Files.newOutputStream(spool, StandardOpenOption.APPEND);
        return new SequenceInputStream(
                Files.newInputStream(spool), new TeeInputStream(CloseShieldInputStream.wrap(pipe), kept, true));
    }

    /** For the last reading. */
    InputStream open() throws IOException {
        return pipe == null || spool == null
                ? input.open()
                : new SequenceInputStream(Files.newInputStream(spool, StandardOpenOption.DELETE_ON_CLOSE), pipe);
    }

    @Override
    public void close() throws IOException {
        if (spool != null) {
            Files.deleteIfExists(spool);
        }
    }
}
