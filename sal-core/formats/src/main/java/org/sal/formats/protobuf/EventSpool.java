package org.sal.formats.protobuf;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.sal.api.Value;
import org.sal.cee.CeeEvent;

/** Keeps events in a temporary file, for a format that must name its columns before its first row. */
public final class EventSpool implements Closeable {
    private final Path file = Files.createTempFile("sal-convert-", ".pb");
    private final OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));

    /** Takes the events back. */
    public interface Receiver {
        void accept(Map<String, Value> event) throws IOException;
    }

    public EventSpool() throws IOException {
        file.toFile().deleteOnExit();
    }

    public void add(Map<String, Value> event) throws IOException {
        CeeMessages.toMessage(event).writeDelimitedTo(out);
    }

    /** Gives back every event in order. User and process ids come back as text, which is how the schema has them. */
    public void replay(Receiver receiver) throws IOException {
        out.flush();
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            for (CeeEvent message = CeeEvent.parseDelimitedFrom(in);
                    message != null;
                    message = CeeEvent.parseDelimitedFrom(in)) {
                receiver.accept(CeeMessages.toFields(message));
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            out.close();
        } finally {
            Files.deleteIfExists(file);
        }
    }
}
