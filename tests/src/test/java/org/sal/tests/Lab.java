package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Finding;
import org.sal.api.Origin;
import org.sal.api.environment.Environment;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.ingest.ReadListener;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.Job;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.modules.ModuleJars;
import org.sal.engine.modules.ModuleRegistry;
import org.sal.engine.report.EvidenceFinder;
import org.sal.engine.store.Appender;
import org.sal.engine.store.EventStore;
import org.sal.formats.ReadOptions;
import org.sal.storage.memory.MemoryStore;

/** The engine in this process, with some text loaded into small segments so that every merge is exercised. */
final class Lab {
    static final ModuleRegistry BUILT_IN =
            new ModuleRegistry(ModuleJars.inFolder(Project.ROOT.resolve("target/lib/modules")));

    final EventStore store;
    final Workers workers;
    Environment environment = EnvironmentFiles.environment(List.of(), warning -> {});

    Backend backend = Backend.CPU;

    Lab(String text) {
        this(text, 7, 2);
    }

    Lab(String text, int segmentRows, int threads) {
        store = new MemoryStore(segmentRows);
        workers = new Workers(threads);
        read(text, store::appender, workers);
    }

    static void read(String text, Supplier<Appender> appenders, Workers workers) {
        try {
            Path file = Files.writeString(Files.createTempFile("sal-test-", ".txt"), text);
            new Ingest(
                            List.of(new Input("in", file, 0, Instant.EPOCH)),
                            ReadOptions.DEFAULT,
                            ReadListener.NOTHING_REJECTED,
                            Progress.NONE)
                    .into(appenders, workers);
            Files.delete(file);
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    /** Settings are written as {@code name=value}. */
    ModuleRun run(String module, String... settings) {
        return job(BUILT_IN, module, settings).run().get(0);
    }

    Job job(ModuleRegistry registry, String module, String... settings) {
        Map<String, String> written = Stream.of(settings)
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(parts -> module + "." + parts[0], parts -> parts[1]));
        return new Job(
                new JobPlan(registry, List.of(module), written, backend, environment, Inputs::resources),
                store.snapshot(),
                workers,
                Progress.NONE);
    }

    /** The lines behind each finding, best first. */
    List<Set<Long>> lines(ModuleRun run) {
        List<Finding> findings = run.result().findings();
        List<List<Origin>> origins = EvidenceFinder.find(findings, store.snapshot(), workers);
        assertThat(origins.stream().map(events -> (long) events.size()))
                .isEqualTo(findings.stream().map(Finding::count).toList());
        return origins.stream()
                .map(events -> events.stream().map(Origin::line).collect(Collectors.toSet()))
                .toList();
    }

    /** The classes of the transitive closure of a relation between items, as the lines that the items have under a header. */
    static Set<Set<Long>> closure(int items, BiPredicate<Integer, Integer> related) {
        List<Set<Long>> classOf = new ArrayList<>(
                IntStream.range(0, items).mapToObj(item -> Set.of(item + 2L)).toList());
        for (int a = 0; a < items; a++) {
            for (int b = 0; b < items; b++) {
                if (related.test(a, b)) {
                    Set<Long> merged = new HashSet<>(classOf.get(a));
                    merged.addAll(classOf.get(b));
                    merged.forEach(line -> classOf.set(line.intValue() - 2, merged));
                }
            }
        }
        return new HashSet<>(classOf);
    }
}
