package org.sal.web.pages;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.router.RouteParameters;
import com.vaadin.flow.router.RouterLink;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.IncidentView;
import org.sal.engine.report.StoryJson;
import org.springframework.stereotype.Service;

/** Draws an incident as a row of the queue. */
@Service
final class IncidentRows {
    private static final int HOSTS_NAMED = 4;

    private final IncidentBook book;
    private final EnvironmentHost environment;
    private final ObjectMapper json;

    IncidentRows(IncidentBook book, EnvironmentHost environment, ObjectMapper json) {
        this.book = book;
        this.environment = environment;
        this.json = json;
    }

    JsonNode parse(String ours) {
        try {
            return json.readTree(ours);
        } catch (JsonProcessingException impossible) {
            throw new IllegalStateException("we wrote this JSON", impossible);
        }
    }

    RouterLink of(IncidentView incident) {
        RouterLink row = new RouterLink(StoryPage.class, new RouteParameters("id", incident.id()));
        row.setClassName("incident");
        fill(row, incident);
        return row;
    }

    void fill(RouterLink row, IncidentView incident) {
        JsonNode finding = parse(incident.json().get());
        StoryJson.Summary summary = StoryJson.summary(book.evidenceOf(incident.id()), environment.current());
        Div stages = Parts.box("stages");
        summary.stages().forEach(stage -> stages.add(Parts.span("stage", stage)));
        stages.add(Parts.span("muted text", Parts.visible(Words.list(summary.hosts(), HOSTS_NAMED))));
        JsonNode reasons = finding.path("reasons");
        // The last reason sums up the score. A row shows none of those above it.
        String parts = reasons.path(reasons.size() - 1).asText();
        row.removeAll();
        row.add(
                Parts.box(
                        "score",
                        new Span(scoreOf(finding)),
                        Parts.severity(Objects.toString(summary.severity(), "").toLowerCase(Locale.ROOT))),
                Parts.box(
                        "what",
                        Parts.span(
                                "title text",
                                Parts.visible(finding.path("title").asText())),
                        stages,
                        Parts.span("muted text", Parts.visible(parts))),
                Parts.box(
                        "when",
                        new Span(Words.count(incident.events(), "event")),
                        Parts.span("muted", spanOf(finding)),
                        statusOf(incident)));
    }

    static String scoreOf(JsonNode finding) {
        return Long.toString((long) finding.path("score").asDouble());
    }

    static String spanOf(JsonNode finding) {
        return finding.has("first")
                ? Times.span(
                        Times.micros(Instant.parse(finding.path("first").asText())),
                        Times.micros(Instant.parse(finding.path("last").asText())))
                : "";
    }

    static Span statusOf(IncidentView incident) {
        long fresh = incident.triage().newEvents(incident.events());
        return Parts.span(
                "status text",
                Parts.visible((incident.isFrozen() ? "frozen, " : "")
                        + incident.triage()
                        + (fresh > 0 ? "; " + Words.count(fresh, "new event") : "")));
    }
}
