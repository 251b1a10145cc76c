package org.sal.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.sal.api.Aggregate;
import org.sal.api.Evidence;
import org.sal.api.Finding;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.engine.cases.Provenance;
import org.sal.engine.jobs.ModuleRun;

/** Writes an incident or an analysis as one HTML file that opens offline. It leaves the stream open. */
public final class HtmlReport {
    private static final int MOST_FINDINGS = 500;
    private static final int MOST_EVENTS_OF_A_FINDING = 500;
    private static final int MOST_EVENTS_OF_A_MODULE = 4000;

    /**
     * One incident to hand over.
     *
     * @param triage lines such as {@code Status: closed}
     */
    public record Handover(
            String id, String findingJson, List<Aggregate> evidence, EventSample events, List<String> triage) {}

    /** Looks up findings' events. */
    public interface Sampler {
        /** A sample for each finding, of at most so many events. */
        List<EventSample> sample(List<Finding> findings, int most);
    }

    private final Environment environment;
    private final Provenance provenance;

    /** If the environment knows hosts, the report has their map. */
    public HtmlReport(Environment environment, Provenance provenance) {
        this.environment = environment;
        this.provenance = provenance;
    }

    public void writeIncident(Handover incident, OutputStream out) throws IOException {
        ObjectNode finding = Trees.parse(incident.findingJson);
        ObjectNode about = told(finding, incident.evidence, incident.events);
        about.set("finding", finding);
        about.set("triage", Trees.of(incident.triage));
        ObjectNode data =
                dataOf("SAL incident " + incident.id, finding.path("title").asText(), List.of(finding));
        ReportPage.write(data.set("incident", about), out);
    }

    /** Of each requested module, the best findings: {@code top}, or 500 at most. */
    public void writeAnalysis(List<ModuleRun> runs, int top, long events, Sampler sampler, OutputStream out)
            throws IOException {
        int listed = Math.min(top, MOST_FINDINGS);
        List<ObjectNode> parts = new ArrayList<>();
        for (ModuleRun run : runs) {
            if (run.requested()) {
                parts.add(partOf(run, listed, sampler));
            }
        }
        List<ObjectNode> best = parts.stream()
                .filter(part -> part.at("/cases/0").has("story"))
                .map(part -> (ObjectNode) part.at("/result/findings/0"))
                .toList();
        ObjectNode data = dataOf("SAL report", "Analysis of " + Words.count(events, "event"), best);
        data.putArray("parts").addAll(parts);
        ReportPage.write(data, out);
    }

    private ObjectNode partOf(ModuleRun run, int listed, Sampler sampler) throws IOException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        ResultJson.write(run, listed, json);
        ObjectNode result = Trees.parse(json.toString(UTF_8));
        List<Finding> findings = List.copyOf(run.top(listed));
        List<EventSample> samples = sampler.sample(
                findings, Math.min(MOST_EVENTS_OF_A_FINDING, MOST_EVENTS_OF_A_MODULE / Math.max(1, findings.size())));
        ObjectNode part = Trees.object().set("result", result);
        ArrayNode cases = part.putArray("cases");
        for (int i = 0; i < findings.size(); i++) {
            cases.add(
                    run.module().equals("incidents") && findings.get(i).evidence() instanceof Evidence.Selected selected
                            ? told(result.path("findings").path(i), selected.aggregates(), samples.get(i))
                            : Trees.object().set("evidence", samples.get(i).tree(event -> -1)));
        }
        return part;
    }

    private ObjectNode told(JsonNode finding, List<Aggregate> evidence, EventSample events) {
        Steps steps = new Steps(finding.path("graph"), evidence);
        ObjectNode json = Trees.object();
        json.set("story", StoryJson.tree(finding, steps));
        json.set("coverage", new CoverageJson(evidence, environment).tree());
        return json.set("evidence", events.tree(steps::placeOf));
    }

    private ObjectNode dataOf(String subject, String title, List<ObjectNode> onTheMap) {
        ObjectNode data =
                ((ObjectNode) Trees.of(provenance)).put("subject", subject).put("title", title);
        return environment.hosts().isEmpty() ? data : data.set("map", MapJson.tree(environment, onTheMap));
    }
}
