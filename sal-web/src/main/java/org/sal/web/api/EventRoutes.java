package org.sal.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.engine.NotFound;
import org.sal.engine.Workers;
import org.sal.engine.detection.Detection;
import org.sal.engine.store.StoredEvents;
import org.sal.formats.EventWriter;
import org.sal.formats.OutputFormat;
import org.sal.formats.event.Event;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Groups;
import org.sal.storage.query.Histogram;
import org.sal.storage.query.Listing;
import org.sal.storage.query.Period;
import org.sal.storage.query.Query;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/events")
final class EventRoutes {

    private final DataFolder store;
    private final Detection detection;
    private final Workers workers = Workers.onAllCores();

    /** The query parameters that choose events. Times without a zone are in UTC. */
    record Selection(
            @Nullable String q,
            @Nullable String since,
            @Nullable String until) {
        Snapshot of(Snapshot events, Workers workers) {
            return new Query(
                            Objects.requireNonNullElse(q, ""),
                            ZoneOffset.UTC,
                            Period.of(since, until, ZoneOffset.UTC, Instant.now()))
                    .select(events, workers);
        }
    }

    record Group(Map<String, Value> values, long count) {}

    record GroupList(long total, List<Group> groups) {}

    record Bars(Instant first, double stepSeconds, List<Long> counts, long withoutTime) {}

    record RawRecord(int position, String text) {}

    EventRoutes(DataFolder store, Detection detection) {
        this.store = store;
        this.detection = detection;
    }

    @Operation(summary = "Count the events that match, and list the newest or the oldest")
    @GetMapping
    EventList list(
            @ParameterObject Selection selection,
            @RequestParam(defaultValue = "100") int limit,
            @RequestParam(defaultValue = "false") boolean oldest)
            throws IOException {
        try (StoredEvents events = store.events()) {
            return EventList.of(selection.of(detection.asLastRaised(events), workers), limit, oldest);
        }
    }

    @Operation(summary = "All events that match as CSV, oldest first, as 'sal query --output csv' writes them")
    @GetMapping("/export")
    void export(@ParameterObject Selection selection, HttpServletResponse response) throws IOException {
        try (StoredEvents events = store.events()) {
            Listing listing = new Listing(selection.of(detection.asLastRaised(events), workers), false);
            response.setContentType("text/csv;charset=UTF-8");
            response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=events.csv");
            try (EventWriter writer = OutputFormat.CSV.open(response.getOutputStream())) {
                listing.forEachPage(Long.MAX_VALUE, page -> {
                    for (Event event : page) {
                        writer.write(event.fields());
                    }
                });
            }
        }
    }

    @Operation(summary = "Count the events for each value of some fields, most frequent first")
    @GetMapping("/groups")
    GroupList groups(
            @ParameterObject Selection selection,
            @RequestParam List<String> by,
            @RequestParam(defaultValue = "10") int limit) {
        try (StoredEvents events = store.events()) {
            Query.requireKnown("by", by, detection.asLastRaised(events));
            Groups groups = Groups.of(
                    selection.of(detection.asLastRaised(events), workers),
                    by,
                    Problems.within("limit", limit, EventList.MOST_LISTED),
                    workers);
            return new GroupList(
                    groups.total(),
                    groups.largest().stream()
                            .map(group -> new Group(group.values(by), group.events()))
                            .toList());
        }
    }

    @Operation(summary = "Count the events in each span of time")
    @GetMapping("/histogram")
    Bars histogram(@ParameterObject Selection selection, @RequestParam(defaultValue = "auto") String step) {
        try (StoredEvents events = store.events()) {
            Histogram bars = Histogram.of(
                    selection.of(detection.asLastRaised(events), workers),
                    Histogram.step("step", step),
                    ZoneOffset.UTC,
                    workers);
            return new Bars(
                    Times.instant(bars.first()),
                    (double) bars.step() / Times.SECOND,
                    bars.counts(),
                    bars.withoutTime());
        }
    }

    @Operation(summary = "The record that an event was read from")
    @GetMapping("/raw")
    RawRecord raw(@RequestParam String file, @RequestParam long line, @RequestParam(defaultValue = "0") int position) {
        Origin origin = new Origin(file, line, position);
        try (StoredEvents events = store.events()) {
            byte[] record = events.rawRecords(Set.of(origin)).get(origin);
            if (record == null) {
                throw new NotFound("no stored record starts at line " + line + " of " + file + ".");
            }
            return new RawRecord(position, new String(record, UTF_8));
        }
    }
}
