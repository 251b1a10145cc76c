package org.sal.web.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.sal.api.Resource;
import org.sal.api.UsageException;
import org.sal.api.environment.Environment;
import org.sal.engine.JsonFiles;
import org.sal.engine.detection.Detection;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.live.Verdict;
import org.sal.engine.modules.ModuleRegistry;

/** The plan for {@code incidents}, made anew when the environment or the verdicts change. */
final class Plans implements Supplier<JobPlan> {
    private static final String VERDICTS = "incidents.verdicts";
    private static final String OWN_VERDICTS = "(the server's verdicts)";

    private final ModuleRegistry modules;
    private final Supplier<Verdict.Export> verdicts;
    private final Map<String, String> settings;
    private final Supplier<Environment> environments;
    private Environment environment;
    private Verdict.Export learnt;
    private JobPlan plan;

    /** A wrong setting ends the server's start. */
    Plans(
            ModuleRegistry modules,
            List<String> written,
            Supplier<Environment> environments,
            Supplier<Verdict.Export> verdicts) {
        this.modules = modules;
        this.verdicts = verdicts;
        learnt = verdicts.get();
        this.environments = environments;
        settings = settingsOf(written);
        settings.keySet().removeIf(Detection::takes);
        environment = environments.get();
        plan = planFor(environment);
    }

    static Map<String, String> settingsOf(List<String> written) {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String setting : written) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw new UsageException("each of live.set must look like incidents.window=6h, not '" + setting + "'.");
            }
            settings.put(parts[0].strip(), parts[1]);
        }
        return settings;
    }

    private JobPlan planFor(Environment next) {
        settings.putIfAbsent(VERDICTS, OWN_VERDICTS);
        return new JobPlan(modules, List.of("incidents"), settings, Backend.CPU, next, this::resources);
    }

    /** The server's own verdicts come on top of any that the settings name. */
    private List<Resource> resources(String path) {
        List<Resource> files = new ArrayList<>(path.equals(OWN_VERDICTS) ? List.of() : Inputs.resources(path));
        if (path.equals(settings.get(VERDICTS))) {
            files.add(new Resource(OWN_VERDICTS, JsonFiles.text(learnt).getBytes(UTF_8)));
        }
        return files;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // What has changed is a new object.
    public synchronized JobPlan get() {
        Environment now = environments.get();
        Verdict.Export taught = verdicts.get();
        if (now != environment || taught != learnt) {
            learnt = taught;
            plan = planFor(now);
            environment = now;
        }
        return plan;
    }
}
