package org.sal.engine.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.sal.api.Finding;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.engine.Workers;
import org.sal.engine.backends.Cluster;
import org.sal.engine.jobs.ModuleRun;
import org.sal.formats.csv.CsvTable;

/** Writes a row for each event of each listed finding. */
public final class EvidenceCsv {
    private static final List<String> HEADER = List.of("module", "rank", "file", "line");

    private EvidenceCsv() {}

    public static void write(List<ModuleRun> runs, int top, Snapshot snapshot, Workers workers, OutputStream out)
            throws IOException {
        try (CsvTable table = new CsvTable(out, HEADER)) {
            for (ModuleRun run : runs) {
                int rank = 0;
                for (List<Origin> origins : EvidenceFinder.find(best(run, top), snapshot, workers)) {
                    String rankText = Integer.toString(++rank);
                    origins.forEach(origin ->
                            table.row(List.of(run.module(), rankText, origin.source(), Long.toString(origin.line()))));
                }
            }
        }
    }

    /** The same rows from one Hadoop job. They pass through this process, and do not stay. */
    public static void write(
            List<ModuleRun> runs, int top, Snapshot snapshot, Cluster cluster, Cluster.Watch watch, OutputStream out)
            throws IOException {
        List<Finding> findings = new ArrayList<>();
        NavigableMap<Integer, String> moduleFrom = new TreeMap<>();
        for (ModuleRun run : runs) {
            moduleFrom.put(findings.size(), run.module());
            findings.addAll(best(run, top));
        }
        try (CsvTable table = new CsvTable(out, HEADER)) {
            EvidenceJob.run(findings, snapshot, cluster, watch, (finding, source, line) -> {
                Map.Entry<Integer, String> module = requireNonNull(moduleFrom.floorEntry(finding));
                table.row(List.of(
                        module.getValue(),
                        Integer.toString(finding - module.getKey() + 1),
                        source,
                        Long.toString(line)));
            });
        }
    }

    private static List<Finding> best(ModuleRun run, int top) {
        List<Finding> all = run.result().findings();
        return all.subList(0, Math.min(top, all.size()));
    }
}
