package org.sal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.AnalysisModule;
import org.sal.api.UsageException;
import org.sal.engine.cases.Setting;
import org.sal.engine.detection.ShelfKind;
import org.sal.engine.detection.Stock;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.modules.LoadedJar;
import org.sal.engine.modules.ModuleJars;
import org.sal.engine.modules.ModuleLibrary;
import org.sal.engine.modules.ModuleRegistry;
import org.sal.storage.state.ServerFiles;
import picocli.CommandLine.Option;

/** The arguments that say which modules run, and how. */
final class ModuleArguments {
    @Option(
            names = "--module",
            paramLabel = "ID|JAR",
            description = "A module to run, or a JAR of them; may be repeated. See 'sal module list'.")
    List<String> modules = new ArrayList<>();

    @Option(names = "--set", paramLabel = "ID.NAME=VALUE", description = "Sets a module's parameter; may be repeated.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--env",
            paramLabel = "PATH",
            description =
                    "A network description, scan, attack graph or rule file, or a folder of them; may be repeated.")
    List<String> environment = new ArrayList<>();

    @Option(
            names = "--backend",
            paramLabel = "NAME",
            description = "Where modules compute: ${COMPLETION-CANDIDATES}. Default: auto.")
    @Nullable
    Backend backend;

    /** Those values of {@code --set} that the plan found to be paths. */
    final Set<String> parameterFiles = new LinkedHashSet<>();

    /** The files of {@code --env}, which must not clash with what else a command reads and writes. */
    List<Input> environmentFiles(ReadArguments read, @Nullable Path output) {
        List<Input> files = environment.isEmpty() ? List.of() : Inputs.of(environment);
        if (environment.contains("-") && read.paths.contains("-")) {
            throw new UsageException("standard input cannot hold both the alerts and --env; put one in a file.");
        }
        Stream.of(output, read.rejected).filter(Objects::nonNull).forEach(file -> Inputs.requireNotAmong(files, file));
        return files;
    }

    /** A data folder adds its uploaded modules, and its environment, rules and feeds unless others are named. */
    JobPlan plan(List<Input> environmentFiles, @Nullable Path dataFolder) {
        List<AnalysisModule> available = new ArrayList<>(ModuleJars.builtIn());
        List<String> requested = new ArrayList<>();
        for (String name : new LinkedHashSet<>(modules.isEmpty() ? List.of("incidents") : modules)) {
            if (Setting.namesJar(name)) {
                LoadedJar jar = LoadedJar.of(Path.of(name));
                available.addAll(jar.modules());
                requested.addAll(jar.ids());
            } else {
                requested.add(name);
            }
        }
        if (dataFolder != null) {
            available.addAll(uploadsNeeded(available, requested, dataFolder));
        }
        ModuleRegistry registry = new ModuleRegistry(available);
        Set<String> running = registry.inRunningOrder(requested).stream()
                .map(AnalysisModule::id)
                .collect(Collectors.toSet());
        List<Stock> stocks = dataFolder == null
                ? List.of()
                : Stream.of(ShelfKind.values())
                        .filter(kind -> running.contains(kind.module))
                        .map(kind -> Stock.read(ServerFiles.folderIn(dataFolder), kind))
                        .toList();
        Map<String, String> written = new LinkedHashMap<>(settings);
        stocks.forEach(stock -> stock.addTo(written));
        return new JobPlan(
                registry,
                requested,
                written,
                Objects.requireNonNullElse(backend, Backend.AUTO),
                dataFolder != null && environmentFiles.isEmpty()
                        ? new EnvironmentHost(ServerFiles.folderIn(dataFolder)).current()
                        : EnvironmentFiles.environment(environmentFiles, Terminal::tell),
                path -> stocks.stream()
                        .flatMap(stock -> stock.filesNamedBy(path).stream())
                        .findFirst()
                        .orElseGet(() -> {
                            parameterFiles.add(path);
                            return Inputs.resources(path);
                        }));
    }

    /** Whoever writes {@code --backend auto} hears its choice even where that is the usual one. */
    void explainChoice(List<ModuleRun> runs) {
        runs.stream()
                .filter(run -> backend == Backend.AUTO && run.requested())
                .forEach(run ->
                        Terminal.tell(run.module() + ": " + run.placement().sentence()));
    }

    /** Uploaded code is loaded only if something names a module that is not at hand. One that is at hand wins. */
    private static List<AnalysisModule> uploadsNeeded(
            List<AnalysisModule> atHand, List<String> requested, Path dataFolder) {
        Set<String> ids = atHand.stream().map(AnalysisModule::id).collect(Collectors.toSet());
        List<String> missing = Stream.concat(
                        requested.stream(), atHand.stream().flatMap(module -> module.dependencies().stream()))
                .filter(id -> !ids.contains(id))
                .toList();
        if (missing.isEmpty()) {
            return List.of();
        }
        // Nothing replaces a JAR in this process, so the modules outlast the lease.
        try (ModuleLibrary.Lease uploads = ModuleCommand.libraryOf(dataFolder).lease()) {
            missing.forEach(uploads::requireRunnable);
            return uploads.registry().all().stream()
                    .filter(module -> !ids.contains(module.id()))
                    .toList();
        }
    }
}
