package org.sal.formats.event;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.sal.api.Codecs;
import org.sal.api.Value;

/** Keeps events in a temporary file, for a format that must name its columns before its first row. */
public final class EventSpool implements Closeable {
    private final Path file = Files.createTempFile("sal-convert-", ".tmp");
    private final DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    private final Map<String, Integer> ids = new LinkedHashMap<>();
    private long events;

    /** Takes the events back. */
    public interface Receiver {
        void accept(Map<String, Value> event) throws IOException;
    }

    public EventSpool() throws IOException {
        file.toFile().deleteOnExit();
    }

    public void add(Map<String, Value> event) throws IOException {
        out.writeInt(event.size());
        for (Map.Entry<String, Value> field : event.entrySet()) {
            out.writeInt(ids.computeIfAbsent(field.getKey(), name -> ids.size()));
            Codecs.VALUE.write(field.getValue(), out);
        }
        events++;
    }

    /** Every field so far, in the order in which they first came. */
    public List<String> fields() {
        return List.copyOf(ids.keySet());
    }

    /** Gives back every event in order. */
    public void replay(Receiver receiver) throws IOException {
        out.flush();
        List<String> names = fields();
        try (DataInputStream in = new DataInputStream(
                new UnsynchronizedBufferedInputStream.Builder().setPath(file).get())) {
            for (long n = 0; n < events; n++) {
                Map<String, Value> event = new HashMap<>();
                for (int left = in.readInt(); left > 0; left--) {
                    event.put(names.get(in.readInt()), Codecs.VALUE.read(in));
                }
                receiver.accept(event);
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
