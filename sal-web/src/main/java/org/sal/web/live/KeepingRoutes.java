package org.sal.web.live;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Origin;
import org.sal.api.UsageException;
import org.sal.engine.Workers;
import org.sal.engine.imports.Imports;
import org.sal.engine.intake.Intake;
import org.sal.engine.report.ImportJson;
import org.sal.engine.store.Pins;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.Retention;
import org.sal.storage.query.Period;
import org.sal.storage.query.Query;
import org.sal.web.api.Problems;
import org.sal.web.security.Audit;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What stays and what goes. The commands of the same names come here while a server holds their folder. */
@RestController
@RequestMapping("/api/v1")
final class KeepingRoutes {
    private final DataFolder store;
    private final Expiry expiry;
    private final Intake intake;

    /** The events are those that match a query now, or are listed. */
    record NewPin(
            @Nullable String name,
            @Nullable String query,
            @Nullable List<Origin> origins) {}

    record Removed(long removed) {}

    KeepingRoutes(DataFolder store, Expiry expiry, Intake intake) {
        this.intake = intake;
        this.store = store;
        this.expiry = expiry;
    }

    @Operation(summary = "List the sources of stored events")
    @GetMapping("/imports")
    void imports(HttpServletResponse response) throws IOException {
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        ImportJson.write(Imports.list(store), response.getOutputStream());
    }

    @Operation(summary = "Remove imports' events, pinned ones too")
    @DeleteMapping("/imports")
    Removed removeImports(@Parameter(hidden = true) HttpServletRequest request, @RequestParam String name) {
        // Spring would split a single value at its commas.
        List<String> names = List.of(request.getParameterValues("name"));
        return new Removed(intake.betweenImports(() -> Imports.remove(store, names)));
    }

    @Operation(summary = "How many events each pin keeps")
    @GetMapping("/pins")
    Map<String, Integer> pins() {
        return Pins.sizes(store);
    }

    @Operation(summary = "Keep events from expiring")
    @PostMapping("/pins")
    @ResponseStatus(HttpStatus.CREATED)
    Map<String, Integer> pin(@RequestBody NewPin pin) {
        String name = Problems.required("name", pin.name);
        Audit.note(name);
        if (pin.origins != null && pin.query == null) {
            pin.origins.forEach(origin -> Problems.required(
                    "source", Problems.required("origins", origin).source()));
            Pins.add(store, name, pin.origins);
        } else {
            try (StoredEvents events = store.events()) {
                Pins.add(
                        store,
                        name,
                        Pins.originsOf(new Query(Problems.required("query", pin.query), ZoneOffset.UTC, Period.ALWAYS)
                                .select(events, Workers.onAllCores())));
            }
        }
        return pins();
    }

    @Operation(summary = "Let a pin's events expire")
    @DeleteMapping("/pins")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void unpin(@RequestParam String name) {
        Pins.remove(store, name);
    }

    @Operation(summary = "Remove old events now, but for those that are pinned")
    @PostMapping("/retention")
    Retention.Outcome expire(
            @RequestParam(required = false) @Nullable String age,
            @RequestParam(required = false) @Nullable String size) {
        Retention retention = Retention.of("'age'", age, "'size'", size);
        if (retention.keepsAll()) {
            throw new UsageException("say what is to go, with 'age', 'size' or both.");
        }
        return expiry.apply(retention);
    }
}
