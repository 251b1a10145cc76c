package org.sal.formats.csv;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.formats.EventWriter;
import org.sal.formats.event.ListText;
import org.sal.formats.protobuf.CeeMessages;

/**
 * Writes events as CSV, with a column for every field that any of them has. The header is known only at the end, so
 * events wait in a temporary file. A list is written as a JSON array.
 */
public final class CsvEventWriter implements EventWriter {
    private final OutputStream out;
    private final Set<String> names = new LinkedHashSet<>();
    private final Path spool = Files.createTempFile("sal-convert-", ".pb");
    private final OutputStream spooled = new BufferedOutputStream(Files.newOutputStream(spool));

    public CsvEventWriter(OutputStream out) throws IOException {
        this.out = out;
        spool.toFile().deleteOnExit();
    }

    @Override
    public void write(Map<String, Value> event) throws IOException {
        names.addAll(event.keySet());
        CeeMessages.toMessage(event).writeDelimitedTo(spooled);
    }

    @Override
    public void close() throws IOException {
        spooled.close();
        List<String> header = Stream.concat(Fields.STANDARD.stream().filter(names::contains), names.stream())
                .distinct()
                .toList();
        try (InputStream in =
                new BufferedInputStream(Files.newInputStream(spool, StandardOpenOption.DELETE_ON_CLOSE))) {
            if (!header.isEmpty()) {
                writeRows(in, header);
            }
        }
    }

    private void writeRows(InputStream in, List<String> header) throws IOException {
        try (CsvTable table = new CsvTable(org.apache.commons.io.output.CloseShieldOutputStream.wrap(out), header)) {
            for (org.sal.cee.CeeEvent message = org.sal.cee.CeeEvent.parseDelimitedFrom(in);
                    message != null;
                    message = org.sal.cee.CeeEvent.parseDelimitedFrom(in)) {
                Map<String, Value> event = CeeMessages.toFields(message);
                table.row(header.stream().map(name -> spell(event.get(name))).toList());
            }
        }
    }

    private static String spell(@Nullable Value value) {
        return value == null ? "" : value instanceof Value.Many many ? ListText.write(many.items()) : value.text();
    }
}
