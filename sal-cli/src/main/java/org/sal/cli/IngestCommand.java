package org.sal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.sal.api.Words;
import org.sal.engine.Workers;
import org.sal.engine.imports.ImportReport;
import org.sal.engine.imports.Importer;
import org.sal.engine.imports.Imports;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadReport;
import org.sal.engine.report.ImportJson;
import org.sal.engine.store.DurableStore;
import org.sal.formats.ReadOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "ingest",
        sortOptions = false,
        description = "Imports events into a data folder. What is there already is not stored again.")
final class IngestCommand implements Callable<Integer> {
    private static final int MOST_FILES_LISTED = 12;

    @Mixin
    DataArguments data = new DataArguments();

    @Option(
            names = "--redo",
            description = "Replace the events of each file's earlier import, as when its zone was wrong.")
    boolean redo;

    @Option(names = "--output", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: text.")
    Output output = Output.TEXT;

    @Mixin
    ReadArguments read = new ReadArguments();

    @Override
    public Integer call() throws IOException {
        ReadOptions options = read.options();
        Workers workers = read.workers();
        List<Input> inputs = data.outside(read.inputs());
        Optional<ServerClient> server = data.server();
        Outcome outcome = server.isPresent()
                ? importThrough(server.get(), inputs, options, workers)
                : importHere(inputs, options, workers);
        OutputStream out = Terminal.output();
        if (output == Output.JSON) {
            ImportJson.write(outcome.report(), out);
        } else {
            write(outcome.report(), outcome.held(), new Page(out));
        }
        out.flush();
        return read.status(outcome.report().reading());
    }

    /** {@code held} is how many events the store has afterwards. */
    record Outcome(ImportReport report, long held) {}

    private Outcome importThrough(ServerClient server, List<Input> inputs, ReadOptions options, Workers workers)
            throws IOException {
        try (ReadWarnings warnings = new ReadWarnings(read.rejected, inputs);
                TerminalProgress progress = new TerminalProgress()) {
            return new RemoteImport(inputs, warnings, progress).run(server, options, redo, workers);
        }
    }

    private Outcome importHere(List<Input> inputs, ReadOptions options, Workers workers) throws IOException {
        try (DurableStore store = data.create();
                ReadWarnings warnings = new ReadWarnings(read.rejected, inputs);
                TerminalProgress progress = new TerminalProgress()) {
            ImportReport report = new Importer(store, options, redo, warnings).run(inputs, workers, progress);
            return new Outcome(report, Imports.held(store));
        }
    }

    private static void write(ImportReport report, long held, Page page) throws IOException {
        page.heading(
                "",
                "Read " + Words.count(report.read(), "record") + " from "
                        + Words.count(report.files().size(), "file") + ": "
                        + account(report.stored(), report.duplicate(), report.rejected()));
        for (ImportReport.Line line :
                report.files().stream().limit(MOST_FILES_LISTED).toList()) {
            ReadReport.FileReport file = line.file();
            page.paragraph(
                    "  ",
                    file.name()
                            + (line.importName() == null
                                    ? ": skipped"
                                    : (line.importName().equals(file.name()) ? "" : " (as " + line.importName() + ")")
                                            + ": " + account(line.stored(), line.duplicate(), file.rejected())
                                            + (file.problem() == null ? "" : "; ends early")));
        }
        if (report.files().size() > MOST_FILES_LISTED) {
            page.paragraph("  ", "and " + Words.number(report.files().size() - MOST_FILES_LISTED) + " more");
        }
        page.paragraph("", "The store holds " + Words.count(held, "event") + ".");
        page.flush();
    }

    private static String account(long stored, long duplicate, long rejected) {
        return Words.number(stored) + " stored, " + Words.number(duplicate) + " already there, "
                + Words.number(rejected) + " rejected";
    }
}
