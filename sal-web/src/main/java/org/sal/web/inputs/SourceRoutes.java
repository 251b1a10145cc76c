package org.sal.web.inputs;

import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.engine.intake.RejectedRecords;
import org.sal.engine.intake.Sources;
import org.sal.storage.state.RejectedTable;
import org.sal.web.api.Problems;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Shows what the inputs have taken, and what they could not. */
@RestController
@RequestMapping("/api/v1")
final class SourceRoutes {
    private final Sources sources;
    private final RejectedTable rejected;

    SourceRoutes(Sources sources, RejectedTable rejected) {
        this.sources = sources;
        this.rejected = rejected;
    }

    @Operation(summary = "List each source's counts, rate, last event and trouble")
    @GetMapping("/sources")
    List<Sources.Status> sources() {
        return sources.list();
    }

    @Operation(summary = "Take a retired source off the list; its events stay")
    @DeleteMapping("/sources")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void forget(@RequestParam String name) {
        sources.forget(name);
    }

    @Operation(summary = "List the records that could not be read, newest first")
    @GetMapping("/rejected")
    List<RejectedTable.Entry> rejected(
            @RequestParam(required = false) @Nullable String source,
            @RequestParam(required = false) @Nullable Long before,
            @RequestParam(defaultValue = "100") int limit) {
        return rejected.list(
                source,
                before == null ? Long.MAX_VALUE : before,
                Problems.within("limit", limit, RejectedRecords.MOST_OF_A_SOURCE));
    }
}
