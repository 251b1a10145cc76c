package org.sal.engine.modules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.AnalysisModule;
import org.sal.engine.Conflict;
import org.sal.engine.NotFound;
import org.sal.formats.Spelling;

/** The built-in modules and the uploaded ones at one moment. */
final class Lineup {
    private final List<AnalysisModule> builtIn;
    private final List<Member> members;
    private final ModuleRegistry registry;
    private final SortedMap<String, ModuleInfo> infos = new TreeMap<>();

    /** An upload, with either its modules or the reason why they did not load. */
    record Member(JarFolder.Upload upload, @Nullable LoadedJar jar, String problem) {
        List<AnalysisModule> modules() {
            return jar == null ? List.of() : jar.modules();
        }
    }

    /** A module whose dependency did not load is listed, but left out of the registry. */
    Lineup(List<AnalysisModule> builtIn, List<Member> members) {
        this.builtIn = builtIn;
        this.members = members;
        Map<String, AnalysisModule> runnable = new HashMap<>();
        builtIn.forEach(module -> runnable.put(module.id(), module));
        for (int known = -1; known < runnable.size(); ) {
            known = runnable.size();
            members.stream()
                    .flatMap(member -> member.modules().stream())
                    .filter(module -> runnable.keySet().containsAll(module.dependencies()))
                    .forEach(module -> runnable.putIfAbsent(module.id(), module));
        }
        registry = new ModuleRegistry(runnable.values());
        members.forEach(member -> describe(member, runnable.keySet()));
        builtIn.forEach(module -> infos.put(module.id(), ModuleInfo.ofBuiltIn(module)));
    }

    private void describe(Member member, Set<String> runnable) {
        if (member.jar == null) {
            member.upload
                    .ids()
                    .forEach(id -> infos.put(id, ModuleInfo.ofUnloadable(id, member.upload, member.problem)));
        }
        for (AnalysisModule module : member.modules()) {
            String problem = module.dependencies().stream()
                    .filter(id -> !runnable.contains(id))
                    .findFirst()
                    .map(id -> "the module " + module.id() + " needs the module " + id + ", which is not loaded.")
                    .orElse(null);
            infos.put(module.id(), ModuleInfo.of(module, member.upload.version(), member.upload, problem));
        }
    }

    /** With a JAR in place of those that share an id with it. */
    Lineup with(Member added) {
        added.upload.ids().forEach(this::requireNotBuiltIn);
        List<Member> staying = membersWithout(added.upload.ids());
        requireStillWhole(staying, added.modules());
        return new Lineup(
                builtIn, Stream.concat(staying.stream(), Stream.of(added)).toList());
    }

    /** Without the JAR that has this module, which includes one whose id a later SAL gave to a built-in module. */
    Lineup without(String id) {
        List<Member> staying = membersWithout(List.of(id));
        if (staying.size() == members.size()) {
            requireNotBuiltIn(id);
            throw new NotFound("there is no module '" + id + "'." + Spelling.suggestion(id, infos.keySet()));
        }
        requireStillWhole(staying, List.of());
        return new Lineup(builtIn, staying);
    }

    private void requireNotBuiltIn(String id) {
        if (builtIn.stream().anyMatch(module -> module.id().equals(id))) {
            throw new Conflict("the module " + id + " is built in, and cannot be replaced or removed.");
        }
    }

    private List<Member> membersWithout(List<String> ids) {
        return members.stream()
                .filter(member -> Collections.disjoint(member.upload.ids(), ids))
                .toList();
    }

    /** Whatever can run now and stays must still be able to, and so must what is added. */
    private void requireStillWhole(List<Member> staying, List<AnalysisModule> added) {
        List<AnalysisModule> all = new ArrayList<>(builtIn);
        all.addAll(added);
        staying.stream()
                .flatMap(member -> member.modules().stream())
                .filter(registry.all()::contains)
                .forEach(all::add);
        Set<String> ids = all.stream().map(AnalysisModule::id).collect(Collectors.toSet());
        for (AnalysisModule module : all) {
            for (String needed : module.dependencies()) {
                if (!ids.contains(needed) && !added.contains(module)) {
                    throw new Conflict("the module " + module.id() + " needs the module " + needed + "; remove "
                            + module.id() + " first.");
                }
            }
        }
        // It refuses bad ids, cycles, and what the added ones lack.
        ModuleRegistry unused = new ModuleRegistry(all);
    }

    ModuleRegistry registry() {
        return registry;
    }

    SortedMap<String, ModuleInfo> infos() {
        return Collections.unmodifiableSortedMap(infos);
    }

    List<JarFolder.Upload> uploads() {
        return members.stream().map(Member::upload).toList();
    }

    List<Member> members() {
        return members;
    }
}
