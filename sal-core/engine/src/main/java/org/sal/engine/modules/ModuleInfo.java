package org.sal.engine.modules;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sal.api.AnalysisModule;

/**
 * What a list or a form needs to know of a module.
 *
 * @param hash the SHA-256 of an uploaded module's JAR
 * @param problem why it cannot run now
 */
public record ModuleInfo(
        String id,
        String version,
        boolean builtIn,
        @Nullable String hash,
        @Nullable Instant uploaded,
        @Nullable String description,
        @Nullable String reads,
        List<String> dependencies,
        List<ParameterInfo> parameters,
        @Nullable String problem) {
    /** See {@link Parameter}. */
    public record ParameterInfo(
            String name,
            String description,
            String kind,
            @JsonProperty("default") String defaultText,
            String expected,
            List<String> choices) {}

    /** The upload is null for a built-in module. */
    static ModuleInfo of(
            AnalysisModule module, String version, JarFolder.@Nullable Upload upload, @Nullable String problem) {
        return new ModuleInfo(
                module.id(),
                version,
                upload == null,
                upload == null ? null : upload.hash(),
                upload == null ? null : upload.time(),
                module.description(),
                module.reads().name().toLowerCase(Locale.ROOT),
                module.dependencies(),
                module.parameters().stream()
                        .map(parameter -> new ParameterInfo(
                                parameter.name(),
                                parameter.description(),
                                parameter.kind().name().toLowerCase(Locale.ROOT),
                                parameter.defaultText(),
                                parameter.expected(),
                                parameter.choices()))
                        .toList(),
                problem);
    }

    public static ModuleInfo ofBuiltIn(AnalysisModule module) {
        return of(
                module,
                Objects.requireNonNullElse(module.getClass().getPackage().getImplementationVersion(), "built-in"),
                null,
                null);
    }

    static ModuleInfo ofUnloadable(String id, JarFolder.Upload upload, String problem) {
        return new ModuleInfo(
                id, upload.version(), false, upload.hash(), upload.time(), null, null, List.of(), List.of(), problem);
    }

    ModuleInfo with(String newProblem) {
        return new ModuleInfo(
                id, version, builtIn, hash, uploaded, description, reads, dependencies, parameters, newProblem);
    }
}
