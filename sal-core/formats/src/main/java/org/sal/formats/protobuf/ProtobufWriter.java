package org.sal.formats.protobuf;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.sal.api.Value;
import org.sal.formats.EventWriter;

/** Writes each event as a CEE message after its length. */
public final class ProtobufWriter implements EventWriter {
    private final OutputStream out;

    public ProtobufWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(Map<String, Value> event) throws IOException {
        CeeMessages.toMessage(event).writeDelimitedTo(out);
    }

    @Override
    public void close() throws IOException {
        out.flush();
    }
}
