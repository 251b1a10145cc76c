package org.sal.engine.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.engine.Workers;
import org.sal.engine.jobs.ModuleRun;
import org.sal.formats.csv.CsvTable;

/** Writes a row for each event of each listed finding. */
public final class EvidenceCsv {
    private EvidenceCsv() {}

    public static void write(List<ModuleRun> runs, int top, Snapshot snapshot, Workers workers, OutputStream out)
            throws IOException {
        try (CsvTable table = new CsvTable(out, List.of("module", "rank", "file", "line"))) {
            for (ModuleRun run : runs) {
                int rank = 0;
                for (List<Origin> origins : EvidenceFinder.find(run.top(top), snapshot, workers)) {
                    String rankText = Integer.toString(++rank);
                    origins.forEach(origin ->
                            table.row(List.of(run.module(), rankText, origin.source(), Long.toString(origin.line()))));
                }
            }
        }
    }
}
