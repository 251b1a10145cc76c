package org.sal.engine.modules;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sal.api.AnalysisModule;
import org.sal.api.Context;
import org.sal.api.Parameter;
import org.sal.api.Result;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.api.environment.Environment;

/** A module that is not ours. What it declares is asked once, while it loads, so that listing it runs none of its code. */
final class UploadedModule implements AnalysisModule {
    private static final int MOST_FINDINGS = 10_000_000;

    private final AnalysisModule code;
    private final String version;
    private final Quarantine quarantine;
    private final String id;
    private final String description;
    private final Reads reads;
    private final boolean raisesAlerts;
    private final List<Parameter<?>> parameters;
    private final List<String> dependencies;

    UploadedModule(AnalysisModule code, String version, Quarantine quarantine) {
        this.code = code;
        this.version = version;
        this.quarantine = quarantine;
        id = declared("id", code.id());
        description = declared("description", code.description());
        reads = declared("reads", code.reads());
        raisesAlerts = code.raisesAlerts();
        parameters = List.copyOf(declared("parameters", code.parameters()));
        dependencies = List.copyOf(declared("dependencies", code.dependencies()));
        requireSoundParameters();
    }

    private <T> T declared(String method, @Nullable T value) {
        if (value == null) {
            throw new SalException(code.getClass().getName() + "." + method + "() gives null.");
        }
        return value;
    }

    private void requireSoundParameters() {
        Set<String> names = new HashSet<>();
        for (Parameter<?> parameter : parameters) {
            if (!parameter.name().matches("[A-Za-z][A-Za-z0-9_-]*") || !names.add(parameter.name())) {
                throw new SalException("the module " + id + " has a parameter '" + parameter.name()
                        + "'; give each its own name of letters, digits, hyphens and underscores.");
            }
            if (parameter.parse(parameter.defaultText(), List.of()).isEmpty()) {
                throw new SalException("the default of " + id + "." + parameter.name() + " must be "
                        + parameter.expected() + ", not '" + parameter.defaultText() + "'.");
            }
        }
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Reads reads() {
        return reads;
    }

    @Override
    public boolean raisesAlerts() {
        return raisesAlerts;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return parameters;
    }

    @Override
    public List<String> dependencies() {
        return dependencies;
    }

    /** Plans are made on threads that outlive the module, and that must not wait for ever. */
    @Override
    public Optional<String> lacks(Environment environment) {
        ModuleThread<Optional<String>> asked =
                new ModuleThread<>("the module " + id + " failed to say what it lacks", () -> code.lacks(environment));
        quarantine.await(asked, id, version, "say what it lacks");
        return asked.result();
    }

    @Override
    public Result run(Context context) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        // Bundled libraries look for their plug-ins there.
        thread.setContextClassLoader(code.getClass().getClassLoader());
        try {
            return bounded(requireNonNull(code.run(context), "it gave no result"));
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private Result bounded(Result result) {
        long size = (long) result.findings().size() + result.alerts().size();
        if (size > MOST_FINDINGS) {
            throw new SalException("the module " + id + " gave " + Words.number(size)
                    + " findings and alerts, and the limit is " + Words.number(MOST_FINDINGS) + ".");
        }
        return result;
    }
}
