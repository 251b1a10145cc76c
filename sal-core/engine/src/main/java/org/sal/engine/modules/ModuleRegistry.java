package org.sal.engine.modules;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.sal.api.AnalysisModule;
import org.sal.api.SalException;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.formats.Spelling;

/** The modules that can be run. It never changes, so a job keeps the versions that it started with. */
public final class ModuleRegistry {
    private final SortedMap<String, AnalysisModule> modules = new TreeMap<>();

    /** Refuses bad or repeated ids, missing dependencies and cycles. */
    public ModuleRegistry(Collection<? extends AnalysisModule> available) {
        for (AnalysisModule module : available) {
            requireValidId(module.id());
            if (modules.putIfAbsent(module.id(), module) != null) {
                throw new SalException("two modules have the id " + module.id() + ".");
            }
        }
        inRunningOrder(modules.keySet());
    }

    public static void requireValidId(String id) {
        if (!id.matches("[a-z][a-z0-9-]{0,63}")) {
            throw new UsageException(
                    "'" + Words.shorten(id, 80)
                            + "' cannot be a module's id; use lower-case letters, digits and hyphens, and start with a letter.");
        }
    }

    public Collection<AnalysisModule> all() {
        return Collections.unmodifiableCollection(modules.values());
    }

    public AnalysisModule get(String id) {
        AnalysisModule module = modules.get(id);
        if (module == null) {
            throw new UsageException("there is no module '" + id + "'; there are " + Words.list(modules.keySet(), 20)
                    + "." + Spelling.suggestion(id, modules.keySet()));
        }
        return module;
    }

    /** These modules and all that they need, each after its dependencies. */
    public List<AnalysisModule> inRunningOrder(Collection<String> ids) {
        Map<String, AnalysisModule> order = new LinkedHashMap<>();
        ids.forEach(id -> visit(get(id), List.of(), order));
        return List.copyOf(order.values());
    }

    private void visit(AnalysisModule module, List<String> waiting, Map<String, AnalysisModule> order) {
        List<String> chain =
                Stream.concat(waiting.stream(), Stream.of(module.id())).toList();
        if (waiting.contains(module.id())) {
            throw new SalException("modules need each other in a circle: " + String.join(" -> ", chain) + ".");
        }
        if (order.containsKey(module.id())) {
            return;
        }
        for (String id : module.dependencies()) {
            AnalysisModule needed = modules.get(id);
            if (needed == null) {
                throw new SalException(
                        "the module " + module.id() + " needs the module " + id + ", which is not loaded.");
            }
            visit(needed, chain, order);
        }
        order.put(module.id(), module);
    }
}
