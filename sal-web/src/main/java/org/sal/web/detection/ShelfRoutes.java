package org.sal.web.detection;

import io.swagger.v3.oas.annotations.Operation;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sal.api.Resource;
import org.sal.api.UsageException;
import org.sal.engine.detection.Listed;
import org.sal.engine.detection.Matched;
import org.sal.engine.detection.Shelf;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.sal.web.security.Audit;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;

/** The routes that rules and feeds have alike. */
abstract class ShelfRoutes {
    final Shelf shelf;
    private final DataFolder store;

    /** {@code disabled} has the ids of single rules, and {@code matches} is what the latest correlation saw. */
    record ShelfAnswer(List<Shelf.Kept> files, List<Listed> entries, Set<String> disabled, List<Matched> matches) {}

    record TrialAnswer(long events, List<String> notes, List<Matched> matches) {}

    record FileSwitch(@Nullable Boolean enabled) {}

    ShelfRoutes(Shelf shelf, DataFolder store) {
        this.shelf = shelf;
        this.store = store;
    }

    @Operation(summary = "The files, what the enabled ones hold, why some of that cannot be used, and what matches")
    @GetMapping
    ShelfAnswer list() {
        Shelf.Contents contents = shelf.contents();
        return new ShelfAnswer(contents.files(), contents.entries(), contents.disabled(), shelf.matched());
    }

    @Operation(summary = "A file as it was sent")
    @GetMapping("/{name}")
    ResponseEntity<byte[]> file(@PathVariable String name) {
        Resource file = shelf.file(name);
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_OCTET_STREAM)
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=" + file.name())
                .body(file.content());
    }

    @Operation(summary = "Add or replace a file, which is the body; 'enabled' applies to a new one")
    @PutMapping("/{name}")
    List<Listed> put(@PathVariable String name, @RequestParam(defaultValue = "true") boolean enabled, InputStream body)
            throws IOException {
        return shelf.put(List.of(new Resource(name, body.readAllBytes())), enabled);
    }

    @Operation(summary = "Enable or disable a file")
    @PatchMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void enable(@PathVariable String name, @RequestBody FileSwitch wish) {
        if (wish.enabled == null) {
            throw new UsageException("'enabled' is missing.");
        }
        Audit.note(wish.enabled ? "enable" : "disable");
        shelf.enableFiles(List.of(name), wish.enabled);
    }

    @Operation(summary = "Remove a file")
    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void remove(@PathVariable String name) {
        shelf.remove(name);
    }

    @Operation(
            summary = "Run the body, or without one the file of this name, over the stored events, and change nothing")
    @PostMapping("/{name}/test")
    TrialAnswer test(@PathVariable String name, InputStream body) throws IOException {
        byte[] draft = body.readAllBytes();
        try (StoredEvents events = store.events()) {
            Shelf.Trial trial = shelf.trial(draft.length == 0 ? shelf.file(name) : new Resource(name, draft), events);
            return new TrialAnswer(trial.events(), trial.notes(), trial.matches());
        }
    }
}
