package org.sal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.Callable;
import org.sal.engine.Conversion;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadReport;
import org.sal.formats.OutputFormat;
import org.sal.formats.ReadOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "convert",
        sortOptions = false,
        description = "Writes events in another format, in the order of the input.")
final class ConvertCommand implements Callable<Integer> {
    @Option(names = "--to", required = true, paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}.")
    OutputFormat format = OutputFormat.JSONL;

    @Mixin
    ReadArguments read = new ReadArguments();

    @Override
    public Integer call() throws IOException {
        ReadOptions options = read.options();
        Workers workers = read.workers();
        List<Input> inputs = read.inputs();
        OutputStream out = Terminal.output();
        ReadReport report;
        try (ReadWarnings warnings = new ReadWarnings(read.rejected, inputs);
                TerminalProgress progress = new TerminalProgress()) {
            // Events that scroll by show progress enough.
            report = Conversion.run(
                    new Ingest(inputs, options, warnings, Terminal.outputIsWatched() ? Progress.NONE : progress),
                    workers,
                    format,
                    out);
        }
        out.flush();
        return read.status(report);
    }
}
