package org.sal.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.sal.api.Finding;
import org.sal.api.Graph;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.engine.ingest.ReadReport;
import org.sal.engine.jobs.Digest;
import org.sal.engine.jobs.ModuleRun;
import org.sal.formats.json.JsonValues;

/** The JSON of an analysis. Programs rely on it: add to it, and never change what is there. */
public final class ResultJson {
    private final JsonGenerator json;

    private ResultJson(JsonGenerator json) {
        this.json = json;
    }

    public static void write(
            ReadReport read, long selected, long storeBytes, List<ModuleRun> runs, int top, OutputStream out)
            throws IOException {
        try (JsonGenerator json = JsonValues.generator(out).useDefaultPrettyPrinter()) {
            ResultJson writer = new ResultJson(json);
            json.writeStartObject();
            json.writeNumberField("events", read.events());
            json.writeNumberField("rejected", read.rejected());
            json.writeNumberField("selected", selected);
            json.writeNumberField("store_bytes", storeBytes);
            json.writeArrayFieldStart("files");
            for (ReadReport.FileReport file : read.files()) {
                writer.writeFile(file);
            }
            json.writeEndArray();
            json.writeArrayFieldStart("results");
            for (ModuleRun run : runs) {
                writer.writeRun(run, top);
            }
            json.writeEndArray();
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    /** One module's run, as it appears among the results. */
    public static void write(ModuleRun run, int top, OutputStream out) throws IOException {
        // Not closed on a failure, since closing writes again.
        JsonGenerator json = JsonValues.generator(out);
        new ResultJson(json).writeRun(run, top);
        json.close();
    }

    private void writeFile(ReadReport.FileReport file) throws IOException {
        json.writeStartObject();
        json.writeStringField("file", file.name());
        writeTexts("formats", file.formats());
        json.writeNumberField("events", file.events());
        json.writeNumberField("rejected", file.rejected());
        if (file.problem() != null) {
            json.writeStringField("problem", file.problem());
        }
        json.writeEndObject();
    }

    private void writeRun(ModuleRun run, int top) throws IOException {
        json.writeStartObject();
        json.writeStringField("module", run.module());
        json.writeStringField("backend", run.backend().toString());
        json.writeStringField("backend_reason", run.placement().sentence());
        json.writeNumberField("seconds", BigDecimal.valueOf(Math.round(run.seconds() * 1000), 3));
        json.writeNumberField("total", run.result().findings().size());
        json.writeStringField("digest", run.digest());
        writeTexts("notes", run.result().notes());
        json.writeArrayFieldStart("findings");
        int rank = 0;
        for (Finding finding : run.top(top)) {
            writeFinding(++rank, finding);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeFinding(int rank, Finding finding) throws IOException {
        json.writeStartObject();
        json.writeNumberField("rank", rank);
        json.writeStringField("id", Digest.idOf(finding));
        writeFields(finding);
        json.writeEndObject();
    }

    /** A finding as an object without rank and id. */
    public static String fieldsOf(Finding finding) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator json = JsonValues.generator(out)) {
            json.writeStartObject();
            new ResultJson(json).writeFields(finding.writtenOut());
            json.writeEndObject();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return out.toString(UTF_8);
    }

    private void writeFields(Finding finding) throws IOException {
        json.writeStringField("title", finding.title());
        json.writeNumberField("score", finding.score());
        if (finding.first() != Times.NONE) {
            json.writeStringField("first", Times.iso(finding.first()));
        }
        if (finding.last() != Times.NONE) {
            json.writeStringField("last", Times.iso(finding.last()));
        }
        json.writeNumberField("count", finding.count());
        writeTexts("reasons", finding.reasons());
        for (Map.Entry<String, Finding.Detail> detail : finding.details().entrySet()) {
            json.writeFieldName(detail.getKey());
            writeDetail(detail.getValue());
        }
        if (finding.graph().isPresent()) {
            writeGraph(finding.graph().get());
        }
    }

    private void writeDetail(Finding.Detail detail) throws IOException {
        if (detail instanceof Finding.Table table) {
            json.writeStartArray();
            for (Map<String, Value> row : table.rows()) {
                JsonValues.writeObject(json, row);
            }
            json.writeEndArray();
        } else {
            JsonValues.write(json, ((Finding.Single) detail).value());
        }
    }

    private void writeGraph(Graph graph) throws IOException {
        json.writeObjectFieldStart("graph");
        json.writeArrayFieldStart("nodes");
        for (Graph.Node node : graph.nodes()) {
            json.writeStartObject();
            json.writeStringField("id", node.id());
            json.writeStringField("kind", node.kind());
            json.writeStringField("label", node.label());
            json.writeNumberField("events", node.events());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("edges");
        for (Graph.Edge edge : graph.edges()) {
            json.writeStartObject();
            json.writeStringField("from", edge.from());
            json.writeStringField("to", edge.to());
            json.writeStringField("label", edge.label());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeTexts(String name, List<String> texts) throws IOException {
        json.writeArrayFieldStart(name);
        for (String text : texts) {
            json.writeString(text);
        }
        json.writeEndArray();
    }
}
