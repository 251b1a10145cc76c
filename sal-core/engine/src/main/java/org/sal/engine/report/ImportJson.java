package org.sal.engine.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.sal.api.Times;
import org.sal.engine.imports.ImportReport;
import org.sal.engine.imports.ImportedFile;
import org.sal.engine.imports.Imports;
import org.sal.formats.json.JsonValues;

/** The JSON of imports. Programs rely on it: add to it, and never change what is there. */
public final class ImportJson {
    private ImportJson() {}

    public static void write(ImportReport report, OutputStream out) throws IOException {
        try (JsonGenerator json = JsonValues.generator(out).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            writeAccount(json, report.stored(), report.duplicate(), report.rejected());
            json.writeArrayFieldStart("files");
            for (ImportReport.Line line : report.files()) {
                json.writeStartObject();
                json.writeStringField("file", line.file().name());
                if (line.importName() != null) {
                    json.writeStringField("import", line.importName());
                }
                writeAccount(json, line.stored(), line.duplicate(), line.file().rejected());
                if (line.file().problem() != null) {
                    json.writeStringField("problem", line.file().problem());
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private static void writeAccount(JsonGenerator json, long stored, long duplicate, long rejected)
            throws IOException {
        json.writeNumberField("read", stored + duplicate + rejected);
        json.writeNumberField("stored", stored);
        json.writeNumberField("duplicate", duplicate);
        json.writeNumberField("rejected", rejected);
    }

    public static void write(List<Imports.Entry> imports, OutputStream out) throws IOException {
        try (JsonGenerator json = JsonValues.generator(out).useDefaultPrettyPrinter()) {
            json.writeStartArray();
            for (Imports.Entry entry : imports) {
                json.writeStartObject();
                json.writeStringField("name", entry.name());
                json.writeNumberField("held", entry.held());
                if (entry.file() != null) {
                    writeFile(json, entry.file());
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeRaw('\n');
        }
    }

    private static void writeFile(JsonGenerator json, ImportedFile file) throws IOException {
        json.writeNumberField("events", file.events());
        json.writeNumberField("rejected", file.rejected());
        json.writeStringField("imported", Times.iso(Times.micros(file.imported())));
        json.writeNumberField("bytes", file.content().length());
        json.writeStringField("sha256", file.content().hash());
        json.writeStringField("format", file.options().format().toString());
        if (file.options().zone() != null) {
            json.writeStringField("timezone", file.options().zone().getId());
        }
        if (file.options().year() != 0) {
            json.writeNumberField("year", file.options().year());
        }
    }
}
