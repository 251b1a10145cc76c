package org.sal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.sal.api.Finding;
import org.sal.api.Snapshot;
import org.sal.engine.Amounts;
import org.sal.engine.Workers;
import org.sal.engine.backends.Cluster;
import org.sal.engine.ingest.ReadReport;
import org.sal.engine.jobs.JobCluster;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.report.EvidenceCsv;
import org.sal.engine.report.EvidenceFinder;
import org.sal.engine.report.ResultJson;
import picocli.CommandLine.Option;

/** The arguments that say what becomes of an analysis's findings. */
final class ReportArguments {
    enum Format {
        TEXT,
        JSON,
        HTML;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--top", paramLabel = "N|all", description = "How many findings to list. Default: 20.")
    String top = "20";

    @Option(names = "--output", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: text.")
    Format output = Format.TEXT;

    @Option(
            names = "--evidence",
            paramLabel = "FILE",
            description = "Write the file and line of every event of the listed findings, as CSV.")
    @Nullable
    Path evidence;

    @Option(names = "--pin", paramLabel = "NAME", description = "Keep the events of the listed findings from expiring.")
    @Nullable
    String pin;

    int listed() {
        return Amounts.numberOrAll("--top", top);
    }

    /** Writes the evidence and sets the pin, as far as they are asked for. */
    void keepEvidence(List<ModuleRun> runs, Snapshot events, DataArguments data, Workers workers, JobCluster cluster)
            throws IOException {
        if (evidence != null && !isWrittenOn(cluster, evidence, runs, events)) {
            EvidenceCsv.write(runs, listed(), events, workers, OutputFiles.create(evidence, List.of()));
        }
        if (pin != null) {
            List<Finding> shown = runs.stream()
                    .filter(ModuleRun::requested)
                    .flatMap(run -> run.top(listed()).stream())
                    .toList();
            PinsCommand.pin(
                    data,
                    pin,
                    EvidenceFinder.find(shown, events, workers).stream()
                            .flatMap(List::stream)
                            .toList());
        }
    }

    private boolean isWrittenOn(JobCluster wanted, Path file, List<ModuleRun> runs, Snapshot events) {
        return wanted.attempt(cluster -> {
                    try (TerminalProgress progress = new TerminalProgress()) {
                        Cluster.Watch watch = (done, total) -> progress.report("Evidence", done, total);
                        EvidenceCsv.write(runs, listed(), events, cluster, watch, OutputFiles.create(file, List.of()));
                        return file;
                    } catch (IOException unwritable) {
                        throw new UncheckedIOException(unwritable);
                    }
                })
                .isPresent();
    }

    void print(ReadReport read, Snapshot all, long selected, LongSupplier storeBytes, List<ModuleRun> runs)
            throws IOException {
        OutputStream out = Terminal.output();
        if (output == Format.JSON) {
            ResultJson.write(read, selected, storeBytes.getAsLong(), runs, listed(), out);
        } else {
            new TextReport(out).write(read, all, selected, runs, listed());
        }
        out.flush();
    }
}
