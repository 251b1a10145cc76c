package org.sal.formats.json;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.sal.api.Value;
import org.sal.formats.EventWriter;

/** Writes each event as one flat JSON object on a line. */
public final class JsonLinesWriter implements EventWriter {
    private final JsonGenerator json;

    public JsonLinesWriter(OutputStream out) throws IOException {
        json = JsonValues.generator(out);
    }

    @Override
    public void write(Map<String, Value> event) throws IOException {
        JsonValues.writeObject(json, event);
        json.writeRaw('\n');
    }

    @Override
    public void close() throws IOException {
        json.close();
    }
}
