package org.sal.web.live;

import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.sal.api.Aggregate;
import org.sal.api.Finding;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.api.Times;
import org.sal.engine.Workers;
import org.sal.engine.cases.InputHash;
import org.sal.engine.cases.Provenance;
import org.sal.engine.detection.Detection;
import org.sal.engine.detection.Shelf;
import org.sal.engine.detection.ShelfKind;
import org.sal.engine.imports.Imports;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.IncidentView;
import org.sal.engine.live.Suppressions;
import org.sal.engine.report.EventSample;
import org.sal.engine.report.HtmlReport;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Listing;
import org.sal.web.Settings;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
final class ReportRoute {
    private static final int MOST_EVENTS = 2000;

    private final IncidentBook book;
    private final Detection detection;
    private final Suppressions suppressions;
    private final EnvironmentHost environment;
    private final DataFolder store;
    private final Settings settings;

    ReportRoute(
            IncidentBook book,
            Detection detection,
            Suppressions suppressions,
            EnvironmentHost environment,
            DataFolder store,
            Settings settings) {
        this.book = book;
        this.detection = detection;
        this.suppressions = suppressions;
        this.environment = environment;
        this.store = store;
        this.settings = settings;
    }

    @Operation(summary = "An incident as one HTML file that opens offline")
    @GetMapping("/api/v1/incidents/{id}/report")
    void report(@PathVariable String id, HttpServletResponse response) throws IOException {
        IncidentView incident = book.get(id);
        List<Aggregate> evidence = book.evidenceOf(incident.id());
        List<String> triage = Stream.concat(
                        Stream.of("Now: " + incident.triage()),
                        book.history(incident.id()).stream()
                                .map(entry -> Times.readable(Times.micros(entry.time())) + " UTC, " + entry.who() + ": "
                                        + entry.text()))
                .toList();
        HtmlReport.Handover handover = new HtmlReport.Handover(
                incident.id(), incident.json().get(), evidence, sampleOf(incident, evidence), triage);
        response.setContentType("text/html;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=incident-" + incident.id() + ".html");
        new HtmlReport(environment.current(), provenance()).writeIncident(handover, response.getOutputStream());
    }

    private EventSample sampleOf(IncidentView incident, List<Aggregate> evidence) {
        Workers workers = Workers.onAllCores();
        try (StoredEvents stored = store.events()) {
            Snapshot raised = detection.raise(stored);
            Snapshot events = incident.isFrozen() ? raised : suppressions.applyTo(raised, workers);
            Set<Origin> chosen = Set.copyOf(EventSample.choose(
                            List.of(Finding.of(incident.id(), 0, evidence, List.of())), MOST_EVENTS, events, workers)
                    .get(0));
            return new EventSample(Listing.at(events, chosen::contains), incident.events(), stored.rawRecords(chosen));
        }
    }

    private Provenance provenance() {
        Map<String, String> shown = new LinkedHashMap<>();
        shown.put("SAL version", String.valueOf(getClass().getPackage().getImplementationVersion()));
        if (!settings.live().set().isEmpty()) {
            shown.put("set", String.join(", ", settings.live().set()));
        }
        environment
                .files()
                .files()
                .forEach(file -> shown.merge("environment", file.file(), (some, more) -> some + ", " + more));
        for (ShelfKind kind : ShelfKind.values()) {
            detection.shelf(kind).contents().files().stream()
                    .filter(Shelf.Kept::enabled)
                    .forEach(file -> shown.merge(kind.toString(), file.name(), (some, more) -> some + ", " + more));
        }
        suppressions.all().stream()
                .filter(suppression -> suppression.undoneBy() == null)
                .forEach(suppression -> shown.put("suppression " + suppression.id(), suppression.query()));
        return new Provenance(
                Imports.list(store).stream().map(InputHash::of).toList(),
                shown,
                Map.of(
                        "incidents",
                        String.valueOf(book.page(triage -> true, 0, 0).answer().digest())));
    }
}
