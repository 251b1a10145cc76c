package org.sal.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.OrderedEvents;
import org.sal.engine.ingest.ReadReport;
import org.sal.formats.EventWriter;
import org.sal.formats.OutputFormat;
import org.sal.formats.event.Event;

/** Writes events in another format as they are read, so its memory does not grow with the input. */
public final class Conversion {
    private final OutputFormat format;
    private final OutputStream out;
    private @Nullable EventWriter writer;

    private Conversion(OutputFormat format, OutputStream out) {
        this.format = format;
        this.out = out;
    }

    public static ReadReport run(Ingest ingest, Workers workers, OutputFormat format, OutputStream out)
            throws IOException {
        Conversion conversion = new Conversion(format, out);
        ReadReport report = ingest.into(() -> new OrderedEvents(conversion::write), workers);
        requireNonNull(conversion.writer).close();
        return report;
    }

    private void write(Event event) {
        try {
            // Opened late, so that input with nothing readable gives no output.
            if (writer == null) {
                writer = format.open(out);
            }
            writer.write(event.fields());
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }
}
