package org.sal.engine.jobs;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.sal.api.AnalysisModule;
import org.sal.api.Fields;
import org.sal.api.Parameter;
import org.sal.api.Resource;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.formats.Spelling;

/** One module's parameters with their values, checked. */
final class Settings {
    private final AnalysisModule module;
    private final Map<String, Object> values = new HashMap<>();
    private final Set<String> chosen;
    private final Map<Class<?>, Object> prepared = new HashMap<>();

    /** {@code written} maps names to what the user wrote; {@code files} fetches what a file parameter names. */
    Settings(AnalysisModule module, Map<String, String> written, Function<String, List<Resource>> files) {
        this.module = module;
        chosen = written.keySet();
        List<String> names = module.parameters().stream().map(Parameter::name).toList();
        for (String name : chosen) {
            if (!names.contains(name)) {
                throw new UsageException("the module " + module.id() + " has no parameter '" + name + "'; it has "
                        + (names.isEmpty() ? "none" : Words.list(names, 20)) + "." + Spelling.suggestion(name, names));
            }
        }
        for (Parameter<?> parameter : module.parameters()) {
            String text = written.getOrDefault(parameter.name(), parameter.defaultText());
            boolean namesFiles = parameter.kind() == Parameter.Kind.FILES && !text.equals("none");
            values.put(
                    parameter.name(),
                    parameter
                            .parse(text, namesFiles ? files.apply(text) : List.of())
                            .orElseThrow(() -> new UsageException(module.id() + "." + parameter.name() + " must be "
                                    + parameter.expected() + ", not '" + text + "'.")));
        }
    }

    boolean areDefaults() {
        return chosen.isEmpty();
    }

    /** What the module has made of these settings. */
    synchronized <T> T prepared(Class<T> type, Supplier<? extends T> maker) {
        if (!prepared.containsKey(type)) {
            prepared.put(type, maker.get());
        }
        return type.cast(requireNonNull(prepared.get(type), "a prepared value was null"));
    }

    /** A misspelt field would be absent from every event, and give a wrong answer that looks right. */
    void requireKnownFields(Set<String> present) {
        Set<String> known = new TreeSet<>(present);
        known.addAll(Fields.STANDARD);
        for (Parameter<?> parameter : module.parameters()) {
            if (parameter.kind() == Parameter.Kind.FIELDS && chosen.contains(parameter.name())) {
                for (Object field : (List<?>) get(parameter)) {
                    if (!known.contains(field.toString())) {
                        throw new UsageException(module.id() + "." + parameter.name() + " names '" + field
                                + "', a field that no event has." + Spelling.suggestion(field.toString(), known));
                    }
                }
            }
        }
    }

    @SuppressWarnings("unchecked") // Each value came from the parameter of its name.
    <T> T get(Parameter<T> parameter) {
        Object value = values.get(parameter.name());
        if (value == null) {
            throw new IllegalStateException("it did not declare the parameter " + parameter.name());
        }
        return (T) value;
    }
}
