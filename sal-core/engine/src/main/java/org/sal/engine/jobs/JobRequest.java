package org.sal.engine.jobs;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sal.api.AnalysisModule;
import org.sal.api.Parameter;
import org.sal.api.Resource;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.engine.Amounts;
import org.sal.engine.modules.ModuleRegistry;

/**
 * What to run, as a caller of the server writes it. Only the module is required.
 *
 * @param settings by {@code NAME}, or by {@code MODULE.NAME} for a dependency's
 * @param files the content of file parameters, named likewise
 */
public record JobRequest(
        @Nullable String module,
        @Nullable Map<String, @Nullable String> settings,
        @Nullable Map<String, @Nullable List<@Nullable SentFile>> files,
        @Nullable String query,
        @Nullable String since,
        @Nullable String until,
        @Nullable String top,
        @Nullable Backend backend) {
    private static final int USUAL_TOP = 20;
    private static final int MOST_TEXT = 1 << 16;

    /** With nothing but the defaults. */
    public static JobRequest of(String module) {
        return new JobRequest(module, null, null, null, null, null, null, null);
    }

    String id() {
        if (module == null) {
            throw new UsageException("'module' is missing.");
        }
        return module;
    }

    int listed() {
        return top == null ? USUAL_TOP : Amounts.numberOrAll("'top'", top);
    }

    /** For the record of a job, which keeps the files' names and not their content. */
    JobRequest withoutContent() {
        Map<String, @Nullable List<@Nullable SentFile>> names = new TreeMap<>();
        resources()
                .forEach((key, sent) -> names.put(
                        key,
                        sent.stream()
                                .<@Nullable SentFile>map(file -> new SentFile(file.name(), null, null))
                                .toList()));
        JobRequest brief =
                new JobRequest(module, settings, names.isEmpty() ? null : names, query, since, until, top, backend);
        if (brief.toString().length() > MOST_TEXT) {
            throw new UsageException("the settings, names and query are longer than " + Words.number(MOST_TEXT)
                    + " characters, which is the limit.");
        }
        return brief;
    }

    JobPlan plan(ModuleRegistry registry, Environment environment) {
        Map<String, String> written = new TreeMap<>();
        if (settings != null) {
            settings.forEach((name, text) -> {
                if (text == null) {
                    throw new UsageException("the setting " + name + " is null; leave it out for the default.");
                }
                written.put(qualified(name), text);
            });
        }
        Map<String, List<Resource>> sent = resources();
        for (String key : sent.keySet()) {
            requireFileParameter(key, registry);
            written.put(key, key);
        }
        return new JobPlan(
                registry, List.of(id()), written, backend == null ? Backend.AUTO : backend, environment, text -> {
                    List<Resource> resources = sent.get(text);
                    if (resources == null) {
                        throw new UsageException(
                                "'" + text
                                        + "' names a file, and the server reads none of its own for a job; send the content in 'files'.");
                    }
                    return resources;
                });
    }

    private Map<String, List<Resource>> resources() {
        Map<String, List<Resource>> sent = new TreeMap<>();
        if (files != null) {
            files.forEach((name, content) -> sent.put(qualified(name), SentFile.resources(content)));
        }
        return sent;
    }

    private String qualified(String name) {
        return name.contains(".") ? name : id() + "." + name;
    }

    private static void requireFileParameter(String key, ModuleRegistry registry) {
        AnalysisModule owner = registry.get(key.substring(0, key.indexOf('.')));
        if (owner.parameters().stream()
                .anyMatch(parameter ->
                        key.equals(owner.id() + "." + parameter.name()) && parameter.kind() != Parameter.Kind.FILES)) {
            throw new UsageException(key + " takes no files; put it in 'settings'.");
        }
    }
}
