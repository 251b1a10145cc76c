package org.sal.storage.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.SalException;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.event.EventSink;
import org.sal.formats.event.FieldNames;
import org.sal.formats.event.ListText;
import org.sal.formats.json.PlainJsonParser;

/** Reads rows that have the columns of {@link EventColumn#NAMES} into a draft. */
final class RowDecoder {
    private static final int CUSTOM = EventColumn.ALL.indexOf(EventColumn.CUSTOM) + 1;
    private static final int EXACT = EventColumn.ALL.indexOf(EventColumn.EXACT) + 1;
    private static final int ORIGIN = EventColumn.ALL.size() + 1;

    private final Dialect dialect;
    private final Draft draft = new Draft(new FieldNames());
    private final PlainJsonParser json = new PlainJsonParser(draft);
    private final List<Cell> standard =
            Fields.STANDARD.stream().map(draft::standard).toList();
    private String source = "";

    RowDecoder(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Only a row that someone changed in SQL can fail, and the error then names it. */
    void decode(ResultSet row, EventSink sink) throws SQLException {
        String name = row.getString(ORIGIN);
        source = name.equals(source) ? source : name;
        long line = row.getLong(ORIGIN + 1);
        try {
            fill(row);
        } catch (BadRecord | DateTimeException changed) {
            throw new SalException("the row of sal_events from " + source + ":" + line + " cannot be read: "
                    + changed.getMessage() + "; correct or delete it.");
        }
        sink.add(draft, source, line, row.getInt(ORIGIN + 2));
    }

    private void fill(ResultSet row) throws SQLException {
        draft.clear();
        for (int i = 0; i < standard.size(); i++) {
            Value value = standardValue(row, i + 1, EventColumn.STANDARD.get(i));
            if (value != null) {
                standard.get(i).set(value);
            }
        }
        String custom = row.getString(CUSTOM);
        if (custom != null) {
            byte[] bytes = custom.getBytes(UTF_8);
            json.parse(bytes, 0, bytes.length);
        }
        String exact = row.getString(EXACT);
        if (exact != null) {
            ExactValues.read(exact, draft);
        }
        draft.finish();
    }

    private @Nullable Value standardValue(ResultSet row, int index, EventColumn column) throws SQLException {
        if (column.type() == EventColumn.Type.TIME) {
            Instant time = dialect.time(row, index);
            return time == null ? null : new Value.Time(Times.micros(time));
        }
        if (column.type() == EventColumn.Type.PORT) {
            int port = row.getInt(index);
            return row.wasNull() ? null : Value.of(port);
        }
        String text = row.getString(index);
        if (text == null) {
            return null;
        }
        return switch (column.type()) {
            case ID -> EventColumn.id(text);
            case JSON ->
                text.equals("[]")
                        ? null
                        : ListText.read(text)
                                .orElseThrow(() -> new BadRecord(column.name() + " is not an array of plain values"));
            default -> Value.of(text);
        };
    }
}
