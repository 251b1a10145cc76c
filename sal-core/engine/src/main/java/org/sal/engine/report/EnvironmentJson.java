package org.sal.engine.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.sal.api.environment.Host;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.formats.environment.FileSummary;
import org.sal.formats.environment.MergedEnvironment;

/** Writes what was understood of the environment as one JSON object. */
public final class EnvironmentJson {
    private EnvironmentJson() {}

    public static void write(EnvironmentFiles read, OutputStream out) throws IOException {
        MergedEnvironment merged = read.merged();
        try (JsonGenerator json = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build()
                .createGenerator(out)
                .useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeArrayFieldStart("files");
            for (FileSummary file : read.files()) {
                writeFile(file, json);
            }
            json.writeEndArray();
            json.writeStringField("entry", merged.entry());
            json.writeObjectFieldStart("networks");
            for (Map.Entry<String, List<String>> network : merged.networks().entrySet()) {
                writeList(network.getKey(), network.getValue(), json);
            }
            json.writeEndObject();
            json.writeArrayFieldStart("hosts");
            for (Host host : merged.hosts()) {
                writeHost(host, json);
            }
            json.writeEndArray();
            writeCounts(merged.counts(), json);
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private static void writeFile(FileSummary file, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("file", file.file());
        if (file.kind() != null) {
            json.writeStringField("kind", file.kind());
        }
        writeCounts(file.counts(), json);
        writeList("warnings", file.warnings(), json);
        json.writeEndObject();
    }

    private static void writeHost(Host host, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", host.name());
        writeList("addresses", host.addresses(), json);
        writeList("networks", host.networks(), json);
        writeList("vulnerabilities", host.vulnerabilities(), json);
        writeList("services", host.services(), json);
        json.writeStringField("value", host.worth().name().toLowerCase(Locale.ROOT));
        json.writeBooleanField("described", host.fullyKnown());
        json.writeEndObject();
    }

    private static void writeCounts(Map<String, Long> counts, JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("counts");
        for (Map.Entry<String, Long> count : counts.entrySet()) {
            json.writeNumberField(count.getKey().toLowerCase(Locale.ROOT).replace(' ', '_'), count.getValue());
        }
        json.writeEndObject();
    }

    private static void writeList(String name, List<String> items, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        json.writeArray(items.toArray(String[]::new), 0, items.size());
    }
}
