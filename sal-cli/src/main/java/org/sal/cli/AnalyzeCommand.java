package org.sal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Snapshot;
import org.sal.api.UsageException;
import org.sal.engine.Workers;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.ingest.ReadReport;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.Job;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.report.EvidenceCsv;
import org.sal.engine.report.ResultJson;
import org.sal.engine.store.EventStore;
import org.sal.formats.ReadOptions;
import org.sal.storage.memory.MemoryStore;
import org.sal.storage.query.Query;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "analyze",
        sortOptions = false,
        description = "Reads alerts and shows the incidents among them, best first.")
final class AnalyzeCommand implements Callable<Integer> {
    enum Output {
        TEXT,
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = "--module",
            paramLabel = "ID",
            description = "A module to run; may be repeated. Default: incidents. See 'sal module list'.")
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
            names = "--query",
            paramLabel = "Q",
            description = "Analyse only the events that match, as in 'severity:>=high AND source_address:10.0.0.0/8'.")
    @Nullable
    String query;

    @Option(names = "--top", paramLabel = "N|all", description = "How many findings to list. Default: 20.")
    String top = "20";

    @Option(names = "--output", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: text.")
    Output output = Output.TEXT;

    @Option(
            names = "--evidence",
            paramLabel = "FILE",
            description = "Write the file and line of every event of the listed findings, as CSV.")
    @Nullable
    Path evidence;

    @Option(names = "--backend", paramLabel = "NAME", description = "Where modules compute: auto or cpu.")
    Backend backend = Backend.AUTO;

    @Mixin
    ReadArguments read = new ReadArguments();

    @Override
    public Integer call() throws IOException {
        int listed = listed();
        ReadOptions options = read.options();
        Workers workers = read.workers();
        Query selection =
                query == null ? null : new Query(query, Objects.requireNonNullElse(options.zone(), ZoneOffset.UTC));
        List<Input> known = environment.isEmpty() ? List.of() : Inputs.of(environment);
        if (environment.contains("-") && read.paths.contains("-")) {
            throw new UsageException("standard input cannot hold both the alerts and --env; put one in a file.");
        }
        Stream.of(evidence, read.rejected)
                .filter(Objects::nonNull)
                .forEach(file -> Inputs.requireNotAmong(known, file));
        JobPlan plan = new JobPlan(
                Installation.modules(),
                modules.isEmpty() ? List.of("incidents") : modules,
                settings,
                backend,
                EnvironmentFiles.environment(known, Terminal::tell),
                Inputs::resources);
        List<Input> inputs = Inputs.of(read.paths);
        if (evidence != null) {
            OutputFiles.requireWritable(evidence, inputs);
        }
        EventStore store = new MemoryStore();
        ReadReport report;
        Snapshot events;
        List<ModuleRun> runs;
        try (TerminalProgress progress = new TerminalProgress()) {
            try (ReadWarnings warnings = new ReadWarnings(read.rejected, inputs)) {
                report = new Ingest(inputs, options, warnings, progress).into(store::appender, workers);
            }
            events = selection == null ? store.snapshot() : selection.select(store.snapshot(), workers);
            runs = new Job(plan, events, workers, progress).run();
        }
        if (evidence != null) {
            EvidenceCsv.write(runs, listed, events, workers, OutputFiles.create(evidence, inputs));
        }
        OutputStream out = Terminal.output();
        if (output == Output.JSON) {
            ResultJson.write(report, events.size(), store.bytesInMemory(), runs, listed, out);
        } else {
            new TextReport(out).write(report, store.snapshot(), events.size(), runs, listed);
        }
        out.flush();
        return read.status(report);
    }

    private int listed() {
        if (top.equalsIgnoreCase("all")) {
            return Integer.MAX_VALUE;
        }
        if (!top.matches("[0-9]{1,9}")) {
            throw new UsageException("--top must be a number or all, not '" + top + "'.");
        }
        return Integer.parseInt(top);
    }
}
