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
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Finding;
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
import org.sal.engine.report.EvidenceFinder;
import org.sal.engine.report.ResultJson;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.EventStore;
import org.sal.engine.store.Pins;
import org.sal.engine.store.StoredEvents;
import org.sal.formats.ReadOptions;
import org.sal.storage.memory.MemoryStore;
import org.sal.storage.query.Query;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "analyze",
        sortOptions = false,
        description = "Reads alerts and shows the incidents among them, best first, or what --module finds.")
final class AnalyzeCommand implements Callable<Integer> {
    enum Output {
        TEXT,
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Mixin
    ModuleArguments modules = new ModuleArguments();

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

    

    @Option(names = "--pin", paramLabel = "NAME", description = "Keep the events of the listed findings from expiring.")
    @Nullable
    String pin;

    @Mixin
    SelectionArguments selection = new SelectionArguments();

    @Mixin
    DataArguments data = new DataArguments();

    @Mixin
    ReadArguments read = new ReadArguments();

    @Override
    public Integer call() throws IOException {
        int listed = numberOrAll("--top", top);
        ReadOptions options = read.options();
        Workers workers = read.workers();
        Query wanted = selection.isOpen() && query == null
                ? null
                : selection.query(query, Objects.requireNonNullElse(options.zone(), ZoneOffset.UTC));
        requireOneOrigin();
        JobPlan plan = modules.plan(modules.environmentFiles(read, evidence), read.paths.isEmpty() ? data.folderIfAny().orElse(null) : null);
        List<Input> inputs = read.paths.isEmpty() ? List.of() : read.inputs();
        if (evidence != null) {
            OutputFiles.requireWritable(evidence, inputs);
        }
        Analysis analysis = new Analysis(plan, wanted, listed, workers);
        return inputs.isEmpty() ? analyzeStored(analysis) : analyzeFiles(analysis, inputs, options);
    }

    private record Analysis(JobPlan plan, @Nullable Query wanted, int listed, Workers workers) {}

    private void requireOneOrigin() {
        if (read.paths.isEmpty() && !data.isGiven() && System.getenv("SAL_DATA") == null) {
            throw new UsageException("name what to analyse: a PATH, or --data DIR.");
        }
        if (!read.paths.isEmpty() && data.isGiven()) {
            throw new UsageException("analyse either files or --data; 'sal ingest' adds files to a store.");
        }
        if (!read.paths.isEmpty() && pin != null) {
            throw new UsageException("--pin keeps stored events, so it needs --data.");
        }
    }

    private int analyzeFiles(Analysis analysis, List<Input> inputs, ReadOptions options) throws IOException {
        EventStore store = new MemoryStore();
        ReadReport report;
        try (TerminalProgress progress = new TerminalProgress();
                ReadWarnings warnings = new ReadWarnings(read.rejected, inputs)) {
            report = new Ingest(inputs, options, warnings, progress).into(store::appender, analysis.workers);
        }
        analyze(analysis, store.snapshot(), report, store::bytesInMemory, null);
        return read.status(report);
    }

    private int analyzeStored(Analysis analysis) throws IOException {
        try (ReadWarnings warnings = new ReadWarnings(read.rejected, List.of());
                DurableStore store = pin == null ? data.read(read.options().zone(), warnings) : data.write();
                StoredEvents events = store.events()) {
            if (pin != null) {
                Pins.requireUnused(store, pin);
            }
            // Only someone else's table has rejected rows, and it is the only source.
            ReadReport report = new ReadReport(events.countsBySource().entrySet().stream()
                    .map(source -> new ReadReport.FileReport(
                            source.getKey(), List.of("stored"), source.getValue(), warnings.rejections(), null))
                    .toList());
            analyze(analysis, events, report, events::bytesInMemory, store);
            return read.status(report);
        }
    }

    private void analyze(
            Analysis analysis, Snapshot all, ReadReport report, LongSupplier storeBytes, @Nullable DurableStore store)
            throws IOException {
        Workers workers = analysis.workers;
        Snapshot events = analysis.wanted == null ? all : analysis.wanted.select(all, workers);
        List<ModuleRun> runs;
        try (TerminalProgress progress = new TerminalProgress()) {
            runs = new Job(analysis.plan, events, workers, progress).run();
        }
        if (evidence != null) {
            EvidenceCsv.write(runs, analysis.listed, events, workers, OutputFiles.create(evidence, List.of()));
        }
        if (store != null && pin != null) {
            List<Finding> shown = runs.stream()
                    .filter(ModuleRun::requested)
                    .flatMap(run -> run.top(analysis.listed).stream())
                    .toList();
            Pins.add(
                    store,
                    pin,
                    EvidenceFinder.find(shown, events, workers).stream()
                            .flatMap(List::stream)
                            .toList());
        }
        OutputStream out = Terminal.output();
        if (output == Output.JSON) {
            ResultJson.write(report, events.size(), storeBytes.getAsLong(), runs, analysis.listed, out);
        } else {
            new TextReport(out).write(report, all, events.size(), runs, analysis.listed);
        }
        out.flush();
    }

    static int numberOrAll(String option, String text) {
        if (text.equalsIgnoreCase("all")) {
            return Integer.MAX_VALUE;
        }
        if (!text.matches("[0-9]{1,9}")) {
            throw new UsageException(option + " must be a number or all, not '" + text + "'.");
        }
        return Integer.parseInt(text);
    }
}
