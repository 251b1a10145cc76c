package org.sal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.Snapshot;
import org.sal.api.UsageException;
import org.sal.engine.Amounts;
import org.sal.engine.FileErrors;
import org.sal.engine.JsonFiles;
import org.sal.engine.evaluate.Evaluation;
import org.sal.engine.evaluate.Labels;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.ingest.ReadReport;
import org.sal.engine.jobs.Job;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.EventStore;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.memory.MemoryStore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "evaluate",
        sortOptions = false,
        description = "Scores a module's best findings against labelled attacks, or against analysts' verdicts.")
final class EvaluateCommand implements Callable<Integer> {
    @Option(
            names = "--labels",
            paramLabel = "FILE",
            required = true,
            description = "CSV with file, line and label, or a server's GET /api/v1/incidents/verdicts.")
    String labels = "";

    @Mixin
    ModuleArguments modules = new ModuleArguments();

    @Option(names = "--top", paramLabel = "N|all", description = "How many findings an analyst reads. Default: 10.")
    String top = "10";

    @Option(names = "--against", paramLabel = "FILE", description = "Compare with an earlier run's --output json.")
    @Nullable
    Path against;

    @Option(names = "--output", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: text.")
    Output output = Output.TEXT;

    @Mixin
    DataArguments data = new DataArguments();

    @Mixin
    ReadArguments read = new ReadArguments();

    @Override
    public Integer call() throws IOException {
        int listed = Amounts.numberOrAll("--top", top);
        if (read.paths.isEmpty() != data.isGiven()) {
            throw new UsageException("name what to evaluate: either a PATH, or --data DIR.");
        }
        List<Input> labelFiles = Inputs.of(List.of(labels));
        if (labelFiles.size() > 1) {
            throw new UsageException("--labels takes one file, and " + labels + " holds several.");
        }
        Optional.ofNullable(read.rejected).ifPresent(file -> Inputs.requireNotAmong(labelFiles, file));
        Labels truth = Labels.read(labelFiles.get(0));
        List<Evaluation> earlier = against == null ? List.of() : savedIn(against);
        JobPlan plan = modules.plan(
                modules.environmentFiles(read, null),
                data.isGiven() ? data.folderIfAny().orElse(null) : null);
        List<Input> inputs = data.isGiven() ? List.of() : read.inputs();
        try (ReadWarnings warnings = new ReadWarnings(read.rejected, inputs)) {
            if (data.isGiven()) {
                try (DurableStore store = data.read(read.options().zone(), warnings);
                        StoredEvents events = store.events()) {
                    print(evaluate(plan, events, truth, listed), earlier);
                    return 0;
                }
            }
            EventStore store = new MemoryStore();
            ReadReport files;
            try (TerminalProgress progress = new TerminalProgress()) {
                files = new Ingest(inputs, read.options(), warnings, progress).into(store::appender, read.workers());
            }
            print(evaluate(plan, store.snapshot(), truth, listed), earlier);
            return read.status(files);
        }
    }

    private static List<Evaluation> savedIn(Path file) {
        try {
            JsonNode saved = JsonFiles.parse(Files.readString(file), JsonNode.class);
            saved.required("evaluations")
                    .forEach(one -> List.of("module", "attackSteps").forEach(one::required));
            return JsonFiles.convert(saved, Evaluation.Report.class).evaluations();
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", file, unreadable);
        } catch (IllegalArgumentException other) {
            throw new SalException(file + " is not what 'sal evaluate --output json' writes.", other);
        }
    }

    private List<Evaluation> evaluate(JobPlan plan, Snapshot events, Labels truth, int listed) {
        List<Evaluation> evaluations;
        try (TerminalProgress progress = new TerminalProgress()) {
            Job job = new Job(plan, events, read.workers(), progress);
            List<ModuleRun> runs = job.run();
            evaluations = Evaluation.of(runs, listed, job.events(), truth, read.workers());
        }
        truth.misfit().ifPresent(Terminal::tell);
        return evaluations;
    }

    private void print(List<Evaluation> evaluations, List<Evaluation> earlier) throws IOException {
        OutputStream out = Terminal.output();
        if (output == Output.JSON) {
            out.write((JsonFiles.text(new Evaluation.Report(evaluations)) + "\n").getBytes(UTF_8));
            out.flush();
        } else {
            new EvaluationText(new Page(out)).write(evaluations, earlier);
        }
    }
}
