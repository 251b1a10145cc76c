package org.sal.web.live;

import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sal.engine.detection.Detection;
import org.sal.engine.live.LiveCorrelation;
import org.sal.engine.live.Suppression;
import org.sal.engine.live.Suppressions;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Suppressed;
import org.sal.web.api.Problems;
import org.sal.web.security.Audit;
import org.sal.web.security.Caller;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/suppressions")
final class SuppressionRoutes {
    private static final int MOST_LISTED = 100;

    private final Suppressions suppressions;
    private final LiveCorrelation live;
    private final DataFolder store;
    private final Detection detection;

    /** {@code until} is a time, or a duration from now; {@code since} a time, or a duration before now. */
    record Wish(
            @Nullable String query,
            @Nullable String reason,
            @Nullable String since,
            @Nullable String until) {}

    SuppressionRoutes(Suppressions suppressions, LiveCorrelation live, DataFolder store, Detection detection) {
        this.suppressions = suppressions;
        this.live = live;
        this.store = store;
        this.detection = detection;
    }

    @Operation(summary = "List the suppressions, undone ones too, as 'sal analyze --suppressions' reads them")
    @GetMapping
    List<Suppression> list() {
        return suppressions.all();
    }

    @Operation(summary = "Say what a suppression would hide, and change nothing")
    @PostMapping("/preview")
    LiveCorrelation.Preview preview(@RequestBody Wish wish) {
        return live.preview(checked(wish), MOST_LISTED);
    }

    @Operation(summary = "Hide the events that match from correlation")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Suppression add(@RequestBody Wish wish) {
        Audit.note(wish.query + ": " + wish.reason);
        return suppressions.add(checked(wish));
    }

    @Operation(summary = "Undo a suppression, which brings its events back")
    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void undo(@PathVariable long id) {
        suppressions.undo(id, Caller.current().name());
    }

    private Suppression checked(Wish wish) {
        try (StoredEvents events = store.events()) {
            return Suppressed.draft(
                    Problems.required("query", wish.query),
                    wish.since,
                    wish.until,
                    Objects.requireNonNullElse(wish.reason, ""),
                    Caller.current().name(),
                    detection.asLastRaised(events));
        }
    }
}
