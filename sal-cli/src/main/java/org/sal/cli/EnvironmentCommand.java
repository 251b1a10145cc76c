package org.sal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.sal.api.Words;
import org.sal.api.environment.Host;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.report.EnvironmentJson;
import org.sal.formats.environment.FileSummary;
import org.sal.formats.environment.MergedEnvironment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "environment",
        sortOptions = false,
        description = "Shows what SAL understands of network descriptions, scans, attack graphs and rule files.")
final class EnvironmentCommand implements Callable<Integer> {
    private static final int MOST_LISTED = 8;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A file, a folder, or - for standard input.")
    List<String> paths = new ArrayList<>();

    @Option(names = "--output", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: text.")
    Output output = Output.TEXT;

    @Override
    public Integer call() throws IOException {
        EnvironmentFiles read = EnvironmentFiles.read(Inputs.of(paths), Terminal::tell);
        OutputStream out = Terminal.output();
        if (output == Output.JSON) {
            EnvironmentJson.write(read, out);
        } else {
            Page page = new Page(out);
            writeFiles(read.files(), page);
            writePicture(read.merged(), page);
            page.flush();
        }
        out.flush();
        return 0;
    }

    private static void writeFiles(List<FileSummary> files, Page page) throws IOException {
        page.heading("", "Files");
        for (FileSummary file : files) {
            page.paragraph(
                    "  ",
                    file.file()
                            + (file.kind() == null ? " (skipped)" : " (" + file.kind() + ") " + counts(file.counts())));
        }
    }

    private static void writePicture(MergedEnvironment merged, Page page) throws IOException {
        page.blankLine();
        page.heading("", "Together");
        page.paragraph("  ", counts(merged.counts()));
        page.blankLine();
        page.heading("", "Networks");
        for (Map.Entry<String, List<String>> network : merged.networks().entrySet()) {
            String entry = network.getKey().equals(merged.entry())
                    ? " (the entry, with every address that is in no other)"
                    : "";
            page.paragraph("  ", (network.getKey() + " " + String.join(", ", network.getValue())).strip() + entry);
        }
        if (!merged.hosts().isEmpty()) {
            page.blankLine();
            page.heading("", "Hosts");
        }
        for (Host host : merged.hosts()) {
            page.paragraph(
                    "  ",
                    host.name() + ": "
                            + (host.addresses().isEmpty() ? "no address" : String.join(", ", host.addresses())) + " in "
                            + Words.list(host.networks(), MOST_LISTED) + "; "
                            + host.worth().name().toLowerCase(Locale.ROOT) + " value; "
                            + (host.fullyKnown() ? "described" : "scanned"));
            if (!host.vulnerabilities().isEmpty()) {
                page.aside("    has ", Words.list(host.vulnerabilities(), MOST_LISTED));
            }
            if (!host.services().isEmpty()) {
                page.aside("    runs ", Words.list(host.services(), MOST_LISTED));
            }
        }
    }

    private static String counts(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .map(count -> count.getKey() + ": " + Words.number(count.getValue()))
                .collect(Collectors.joining(", "));
    }
}
