package org.sal.engine.jobs;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.sal.api.AnalysisModule;
import org.sal.api.Resource;
import org.sal.api.SalException;
import org.sal.api.UsageException;
import org.sal.api.environment.Environment;
import org.sal.engine.Workers;
import org.sal.engine.backends.Device;
import org.sal.engine.modules.ModuleRegistry;

/** Which modules run, in which order and with which settings. Making it checks all that can be checked without data. */
public final class JobPlan {
    private final Environment environment;
    private final Backend backend;
    private final List<String> requested;
    private final List<AnalysisModule> modules;
    private final Map<String, Settings> settings = new HashMap<>();

    /**
     * Throws a {@link UsageException} for anything that cannot be meant.
     *
     * @param written settings by {@code MODULE.NAME}
     * @param files fetches what a file parameter names
     */
    public JobPlan(
            ModuleRegistry registry,
            List<String> requested,
            Map<String, String> written,
            Backend backend,
            Environment environment,
            Function<String, List<Resource>> files) {
        this.environment = environment;
        this.backend = backend;
        this.requested = requested.stream().distinct().toList();
        requested.forEach(id -> requireItCanRun(registry.get(id), environment));
        modules = registry.inRunningOrder(requested);
        Map<String, Map<String, String>> byModule = new HashMap<>();
        written.forEach((key, text) -> {
            int dot = key.indexOf('.');
            if (dot < 1) {
                throw new UsageException("the setting '" + key + "' does not name its module; write it as in "
                        + requested.get(0) + "." + key + "=" + text + ".");
            }
            AnalysisModule module = registry.get(key.substring(0, dot));
            if (!modules.contains(module)) {
                throw new UsageException(
                        key + " is set, but that module does not run; add --module " + module.id() + ".");
            }
            requireItCanRun(module, environment);
            byModule.computeIfAbsent(module.id(), id -> new LinkedHashMap<>()).put(key.substring(dot + 1), text);
        });
        modules.forEach(module ->
                settings.put(module.id(), new Settings(module, byModule.getOrDefault(module.id(), Map.of()), files)));
    }

    private static void requireItCanRun(AnalysisModule module, Environment environment) {
        module.lacks(environment).ifPresent(need -> {
            throw new SalException("the module " + module.id() + " needs " + need + ".");
        });
    }

    public Backend backend() {
        return backend;
    }

    /** Fails if a device was chosen and there is none, which is best known before any input is read. */
    public void requireBackend(Workers workers) {
        if (backend == Backend.OPENCL) {
            Device.open(workers.threads()).close();
        }
    }

    List<String> requested() {
        return requested;
    }

    List<AnalysisModule> modules() {
        return modules.stream()
                .filter(module -> module.lacks(environment).isEmpty())
                .filter(module -> !module.raisesAlerts()
                        || requested.contains(module.id())
                        || !settingsOf(module).areDefaults())
                .toList();
    }

    public Environment environment() {
        return environment;
    }

    Settings settingsOf(AnalysisModule module) {
        return requireNonNull(settings.get(module.id()));
    }
}
