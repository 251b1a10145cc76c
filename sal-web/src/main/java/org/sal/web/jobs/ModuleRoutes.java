package org.sal.web.jobs;

import io.swagger.v3.oas.annotations.Operation;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.sal.engine.modules.LoadedJar;
import org.sal.engine.modules.ModuleInfo;
import org.sal.engine.modules.ModuleLibrary;
import org.sal.web.security.Audit;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/modules")
final class ModuleRoutes {
    private final ModuleLibrary library;

    ModuleRoutes(ModuleLibrary library) {
        this.library = library;
    }

    @Operation(summary = "The modules and their parameters")
    @GetMapping
    List<ModuleInfo> list() {
        return library.list();
    }

    @Operation(
            summary = "Add or replace the modules of a JAR, which is the body. Its code runs with the server's rights")
    @PostMapping
    ModuleLibrary.ModuleChange upload(InputStream body) throws IOException {
        byte[] jar = body.readAllBytes();
        String hash = "SHA-256 " + LoadedJar.hashOf(jar);
        // Some of its code runs even if it is refused.
        Audit.note(hash);
        ModuleLibrary.ModuleChange change = library.upload(jar);
        Audit.note(hash + ": " + change.summary());
        return change;
    }

    @Operation(summary = "Remove an uploaded module, with any others of its JAR")
    @DeleteMapping("/{id}")
    ModuleLibrary.ModuleChange remove(@PathVariable String id) {
        ModuleLibrary.ModuleChange change = library.remove(id);
        Audit.note(change.summary());
        return change;
    }
}
