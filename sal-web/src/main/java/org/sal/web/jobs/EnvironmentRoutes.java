package org.sal.web.jobs;

import io.swagger.v3.oas.annotations.Operation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Resource;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.engine.jobs.SentFile;
import org.sal.engine.report.EnvironmentJson;
import org.sal.web.api.Problems;
import org.sal.web.security.Audit;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Each answer is what {@code sal environment --output json} says of the files as they then are. */
@RestController
@RequestMapping("/api/v1/environment")
final class EnvironmentRoutes {
    private final EnvironmentHost environment;

    record EnvironmentChange(
            @Nullable List<@Nullable SentFile> put,
            @Nullable List<String> remove) {}

    EnvironmentRoutes(EnvironmentHost environment) {
        this.environment = environment;
    }

    @Operation(summary = "The environment's files, and what they say together")
    @GetMapping
    ResponseEntity<byte[]> list() throws IOException {
        return answer(environment.files());
    }

    @Operation(summary = "Add or replace a network description, scan, attack graph or rule file, which is the body")
    @PutMapping("/{name}")
    ResponseEntity<byte[]> put(@PathVariable String name, InputStream body) throws IOException {
        return answer(environment.change(List.of(new Resource(name, body.readAllBytes())), List.of()));
    }

    @Operation(summary = "Remove a file")
    @DeleteMapping("/{name}")
    ResponseEntity<byte[]> remove(@PathVariable String name) throws IOException {
        return answer(environment.change(List.of(), List.of(name)));
    }

    @Operation(summary = "Put and remove several files in one step")
    @PatchMapping
    ResponseEntity<byte[]> change(@RequestBody EnvironmentChange change) throws IOException {
        List<Resource> put = SentFile.resources(change.put());
        List<String> remove = change.remove() == null
                ? List.of()
                : change.remove().stream()
                        .map(name -> Problems.required("remove", name))
                        .toList();
        Audit.note("put " + put.stream().map(Resource::name).toList() + ", remove " + remove);
        return answer(environment.change(put, remove));
    }

    private static ResponseEntity<byte[]> answer(EnvironmentFiles files) throws IOException {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        EnvironmentJson.write(files, json);
        return ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(json.toByteArray());
    }
}
