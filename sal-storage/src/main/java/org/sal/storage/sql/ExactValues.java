package org.sal.storage.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;

/**
 * The few values of an event that their columns cannot give back, such as text with a NUL. They are a JSON object of
 * ASCII text like {@code {"size":"DECIMAL:1E+999999"}}, and win over the columns, which hold the nearest value they can.
 */
final class ExactValues {
    private static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private ExactValues() {}

    static @Nullable String write(List<Cell> cells) throws IOException {
        if (cells.isEmpty()) {
            return null;
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            for (Cell cell : cells) {
                String content = isNumber(cell.kind())
                        ? Long.toString(cell.number())
                        : Bytes.text(cell.bytes(), cell.from(), cell.to());
                json.writeStringField(cell.name(), cell.kind().name() + ":" + content);
            }
            json.writeEndObject();
        }
        return text.toString();
    }

    static void read(String text, Draft draft) {
        try (JsonParser json = JSON.createParser(text)) {
            json.nextToken();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                String value = String.valueOf(json.nextTextValue());
                int colon = value.indexOf(':');
                Cell.Kind kind = Cell.Kind.valueOf(value.substring(0, Math.max(colon, 0)));
                String content = value.substring(colon + 1);
                Cell cell = Fields.STANDARD.contains(name) ? draft.standard(name) : draft.given(name);
                if (isNumber(kind)) {
                    cell.setNumber(kind, Long.parseLong(content));
                } else {
                    byte[] bytes = content.getBytes(UTF_8);
                    cell.setBytes(kind, bytes, 0, bytes.length);
                }
            }
        } catch (IOException | IllegalArgumentException changed) {
            throw new BadRecord(EventColumn.EXACT.name() + " is not as SAL wrote it");
        }
    }

    private static boolean isNumber(Cell.Kind kind) {
        return kind == Cell.Kind.WHOLE || kind == Cell.Kind.TIME || kind == Cell.Kind.FLAG;
    }
}
