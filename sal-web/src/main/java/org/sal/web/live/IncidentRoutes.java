package org.sal.web.live;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.swagger.v3.oas.annotations.Operation;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Snapshot;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.Workers;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.IncidentEvidence;
import org.sal.engine.live.IncidentView;
import org.sal.engine.live.Triage;
import org.sal.engine.live.Verdict;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Query;
import org.sal.web.api.EventList;
import org.sal.web.api.Problems;
import org.sal.web.security.Audit;
import org.sal.web.security.Caller;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/incidents")
final class IncidentRoutes {
    private final IncidentBook book;
    private final IncidentEvidence evidence;
    private final DataFolder store;
    private final ObjectMapper json;

    /** {@code frozen} has the triaged incidents that are no longer found. */
    record Incidents(
            long events,
            int total,
            @Nullable String digest,
            List<String> notes,
            List<ObjectNode> findings,
            List<ObjectNode> frozen) {}

    /** Null clears a verdict or an assignee, as empty text does, and leaving it out keeps it. */
    static final class Patch {
        @JsonProperty
        Triage.@Nullable Status status;

        @JsonProperty
        @JsonSetter(nulls = Nulls.AS_EMPTY)
        @Nullable
        String verdict;

        @JsonProperty
        @JsonSetter(nulls = Nulls.AS_EMPTY)
        @Nullable
        String assignee;

        @JsonProperty
        @Nullable
        Long version;
    }

    record Note(@Nullable String text) {}

    IncidentRoutes(IncidentBook book, IncidentEvidence evidence, DataFolder store, ObjectMapper json) {
        this.book = book;
        this.evidence = evidence;
        this.store = store;
        this.json = json;
    }

    @Operation(summary = "List the incidents, best first")
    @GetMapping
    Incidents list(
            @RequestParam(defaultValue = "20") String top,
            @RequestParam(defaultValue = "0") int skip,
            @RequestParam(required = false) @Nullable List<String> status,
            @RequestParam(required = false) @Nullable String assignee) {
        List<String> statuses =
                Stream.of(Triage.Status.values()).map(Object::toString).toList();
        if (status != null && !statuses.containsAll(status)) {
            throw new UsageException("'status' must be among " + Words.list(statuses, statuses.size()) + ".");
        }
        IncidentBook.Page page = book.page(
                triage -> (status == null || status.contains(triage.status().toString()))
                        && (assignee == null || assignee.equals(triage.assignee())),
                Problems.within("skip", skip, Integer.MAX_VALUE),
                Amounts.numberOrAll("'top'", top));
        return new Incidents(
                page.answer().events(),
                page.total(),
                page.answer().digest(),
                page.answer().notes(),
                page.current().stream().map(this::shown).toList(),
                page.frozen().stream().map(this::shown).toList());
    }

    @Operation(summary = "The verdicts that correlation learns from, for incidents.verdicts and 'sal evaluate'")
    @GetMapping("/verdicts")
    Verdict.Export verdicts() {
        return book.verdicts();
    }

    @Operation(summary = "One incident with its history; the id of a merged one leads to its heir")
    @GetMapping("/{id}")
    ResponseEntity<ObjectNode> get(@PathVariable String id) {
        return withHistory(book.get(id));
    }

    @Operation(summary = "Set status, verdict or assignee; with 'version', only if nobody else has since")
    @PatchMapping("/{id}")
    ResponseEntity<ObjectNode> triage(@PathVariable String id, @RequestBody Patch patch) {
        if (patch.status == null && patch.verdict == null && patch.assignee == null) {
            throw new UsageException("give 'status', 'verdict' or 'assignee'.");
        }
        IncidentView changed = book.triage(
                id,
                new Triage.Change(patch.status, patch.verdict, patch.assignee, patch.version),
                Caller.current().name());
        Audit.note(changed.triage().toString());
        return withHistory(changed);
    }

    @Operation(summary = "Add a note")
    @PostMapping("/{id}/notes")
    ResponseEntity<ObjectNode> note(@PathVariable String id, @RequestBody Note note) {
        return withHistory(book.note(
                id, Problems.required("text", note.text), Caller.current().name()));
    }

    @Operation(summary = "The events behind an incident, oldest first")
    @GetMapping("/{id}/events")
    EventList events(@PathVariable String id, @RequestParam(defaultValue = "100") int limit) throws IOException {
        try (StoredEvents events = store.events()) {
            Snapshot raised = evidence.raised(events);
            return EventList.of(
                    Query.withOrigins(evidence.of(book.get(id), raised), raised, Workers.onAllCores()), limit, true);
        }
    }

    private ResponseEntity<ObjectNode> withHistory(IncidentView incident) {
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_LOCATION, "/api/v1/incidents/" + incident.id())
                .body(shown(incident).putPOJO("history", book.history(incident.id())));
    }

    private ObjectNode shown(IncidentView incident) {
        ObjectNode shown = json.createObjectNode();
        if (incident.isFrozen()) {
            shown.put("frozen", true);
        } else {
            shown.put("rank", incident.rank());
        }
        Triage triage = incident.triage();
        shown.put("id", incident.id()).put("status", triage.status().toString()).put("version", triage.version());
        Optional.ofNullable(triage.verdict()).ifPresent(verdict -> shown.put("verdict", verdict));
        Optional.ofNullable(triage.assignee()).ifPresent(assignee -> shown.put("assignee", assignee));
        if (triage.newEvents(incident.events()) > 0) {
            shown.put("newEvents", triage.newEvents(incident.events()));
        }
        try {
            return shown.setAll((ObjectNode) json.readTree(incident.json().get()));
        } catch (JsonProcessingException impossible) {
            throw new IllegalStateException("we wrote this JSON", impossible);
        }
    }
}
