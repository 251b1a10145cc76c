package org.sal.formats.csv;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.formats.EventWriter;
import org.sal.formats.event.EventSpool;
import org.sal.formats.event.ListText;

/**
 * Writes events as CSV, with a column for every field that any of them has. The header is known only at the end, so
 * events wait in a temporary file. A list is written as a JSON array.
 */
public final class CsvEventWriter implements EventWriter {
    private final OutputStream out;
    private final EventSpool spool = new EventSpool();

    public CsvEventWriter(OutputStream out) throws IOException {
        this.out = out;
    }

    @Override
    public void write(Map<String, Value> event) throws IOException {
        spool.add(event);
    }

    @Override
    public void close() throws IOException {
        List<String> names = spool.fields();
        List<String> header = Stream.concat(Fields.STANDARD.stream().filter(names::contains), names.stream())
                .distinct()
                .toList();
        try (spool) {
            if (!header.isEmpty()) {
                writeRows(header);
            }
        }
    }

    private void writeRows(List<String> header) throws IOException {
        try (CsvTable table = new CsvTable(CloseShieldOutputStream.wrap(out), header)) {
            spool.replay(event -> table.row(
                    header.stream().map(name -> spell(event.get(name))).toList()));
        }
    }

    private static String spell(@Nullable Value value) {
        return value == null ? "" : value instanceof Value.Many many ? ListText.write(many.items()) : value.text();
    }
}
