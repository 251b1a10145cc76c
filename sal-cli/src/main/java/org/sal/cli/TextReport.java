package org.sal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.sal.api.Batch;
import org.sal.api.Finding;
import org.sal.api.Snapshot;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.engine.ingest.ReadReport;
import org.sal.engine.jobs.ModuleRun;

/** An analysis for a person: what was read, what each module has to say, and its best findings. */
final class TextReport {
    private static final int MOST_FILES_LISTED = 8;

    private final Page page;

    TextReport(OutputStream out) {
        page = new Page(out);
    }

    void write(ReadReport read, Snapshot events, long selected, List<ModuleRun> runs, int top) throws IOException {
        writeReading(read, events);
        if (selected < read.events()) {
            page.heading("", "The analysis covers " + Words.number(selected) + " of them");
        }
        for (ModuleRun run : runs) {
            if (run.requested()) {
                writeRun(run, top);
            }
        }
        page.flush();
    }

    private void writeReading(ReadReport read, Snapshot events) throws IOException {
        long first = events.batches().stream()
                .mapToLong(Batch::firstTime)
                .filter(time -> time != Times.NONE)
                .min()
                .orElse(Times.NONE);
        long last = events.batches().stream().mapToLong(Batch::lastTime).max().orElse(Times.NONE);
        page.heading(
                "",
                "Read " + Words.count(read.events(), "event") + " from "
                        + Words.count(read.files().size(), "file")
                        + (first == Times.NONE ? "" : ", " + Times.span(first, last)));
        int digits = Words.number(read.events()).length();
        for (ReadReport.FileReport file : read.files().stream()
                .sorted(Comparator.comparingLong(report -> -report.events()))
                .limit(MOST_FILES_LISTED)
                .toList()) {
            String count = Words.number(file.events());
            List<String> about = new ArrayList<>(file.formats());
            if (file.rejected() > 0) {
                about.add(Words.number(file.rejected()) + " rejected");
            }
            if (file.problem() != null) {
                about.add(file.events() == 0 ? "skipped" : "ends early");
            }
            page.paragraph(
                    " ".repeat(2 + digits - count.length()) + count + "  ",
                    file.name() + " (" + (about.isEmpty() ? "empty" : String.join(", ", about)) + ")");
        }
        if (read.files().size() > MOST_FILES_LISTED) {
            page.paragraph(
                    "  ",
                    "and " + Words.number(read.files().size() - MOST_FILES_LISTED) + " more; in all, "
                            + Words.count(read.rejected(), "record") + " rejected and "
                            + Words.count(read.incompleteFiles(), "file") + " not read whole");
        }
    }

    private void writeRun(ModuleRun run, int top) throws IOException {
        List<Finding> listed = run.top(top);
        int total = run.result().findings().size();
        page.blankLine();
        page.heading(
                "",
                run.module() + ": " + Words.count(total, "finding")
                        + (listed.size() < total
                                ? ", the best " + listed.size() + " shown (--top all shows all)"
                                : ""));
        for (String note : run.result().notes()) {
            page.paragraph("  ", note);
        }
        int digits = Integer.toString(listed.size()).length();
        String indent = " ".repeat(digits + 2);
        int rank = 0;
        for (Finding finding : listed) {
            String number = Integer.toString(++rank);
            page.blankLine();
            page.heading(" ".repeat(digits - number.length()) + number + ". ", finding.title());
            String score = BigDecimal.valueOf(finding.score())
                    .setScale(1, RoundingMode.HALF_UP)
                    .stripTrailingZeros()
                    .toPlainString();
            page.aside(
                    indent,
                    "score " + score + " | " + Words.count(finding.count(), "event")
                            + (finding.first() == Times.NONE
                                    ? ""
                                    : " | " + Times.span(finding.first(), finding.last())));
            for (String reason : finding.reasons()) {
                page.paragraph(indent + "- ", reason);
            }
        }
    }
}
