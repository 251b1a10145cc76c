package org.sal.web.live;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.sal.api.UsageException;
import org.sal.api.environment.Environment;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.modules.ModuleRegistry;

/** The plan for {@code incidents}, made anew when the environment changes. */
final class Plans implements Supplier<JobPlan> {
    private final ModuleRegistry modules;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private final Supplier<Environment> environments;
    private Environment environment;
    private JobPlan plan;

    /** A wrong setting ends the server's start. */
    Plans(ModuleRegistry modules, List<String> written, Supplier<Environment> environments) {
        this.modules = modules;
        this.environments = environments;
        for (String setting : written) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw new UsageException("each of live.set must look like incidents.window=6h, not '" + setting + "'.");
            }
            settings.put(parts[0].strip(), parts[1]);
        }
        environment = environments.get();
        plan = planFor(environment);
    }

    private JobPlan planFor(Environment next) {
        return new JobPlan(modules, List.of("incidents"), settings, Backend.CPU, next, Inputs::resources);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A changed environment is a new object.
    public synchronized JobPlan get() {
        Environment now = environments.get();
        if (now != environment) {
            plan = planFor(now);
            environment = now;
        }
        return plan;
    }
}
