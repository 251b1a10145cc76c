package org.sal.formats.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.sal.api.Value;

/** Writes our values as JSON. */
public final class JsonValues {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(com.fasterxml.jackson.core.json.JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private JsonValues() {}

    /** A generator that leaves the stream open, and puts nothing between documents. */
    public static JsonGenerator generator(OutputStream out) throws IOException {
        return JSON.createGenerator(out).setRootValueSeparator(null);
    }

    public static void write(JsonGenerator json, Value value) throws IOException {
        if (value instanceof Value.Many many) {
            json.writeStartArray();
            for (Value item : many.items()) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Value.Flag flag) {
            json.writeBoolean(flag.set());
        } else if (value instanceof Value.Whole || value instanceof Value.Decimal) {
            json.writeNumber(value.text());
        } else {
            json.writeString(value.text());
        }
    }

    public static void writeObject(JsonGenerator json, Map<String, Value> fields) throws IOException {
        json.writeStartObject();
        for (Map.Entry<String, Value> field : fields.entrySet()) {
            json.writeFieldName(field.getKey());
            write(json, field.getValue());
        }
        json.writeEndObject();
    }
}
