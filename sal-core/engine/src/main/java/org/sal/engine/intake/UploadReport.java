package org.sal.engine.intake;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.engine.imports.ImportReport;
import org.sal.engine.ingest.ReadReport;
import org.sal.formats.Rejection;

/**
 * The account of an upload. Each record that was read was stored, a duplicate, or rejected.
 *
 * @param held how many events the store has now
 * @param notes warnings and the first rejected records, in the order of the input
 */
public record UploadReport(
        long read, long stored, long duplicate, long rejected, long held, List<Part> files, List<Note> notes) {
    /** One file. It has no {@code source} if it was skipped. */
    public record Part(
            String file,
            @Nullable String source,
            List<String> formats,
            long stored,
            long duplicate,
            long rejected,
            @Nullable String problem) {
        public ImportReport.Line asLine() {
            return new ImportReport.Line(
                    new ReadReport.FileReport(file, formats, stored + duplicate, rejected, problem), source, stored);
        }
    }

    /** One of the two. */
    public record Note(@Nullable String warning, @Nullable Rejection rejected) {}

    static UploadReport of(ImportReport report, long held, List<Note> notes) {
        return new UploadReport(
                report.read(),
                report.stored(),
                report.duplicate(),
                report.rejected(),
                held,
                report.files().stream()
                        .map(line -> new Part(
                                line.file().name(),
                                line.importName(),
                                line.file().formats(),
                                line.stored(),
                                line.duplicate(),
                                line.file().rejected(),
                                line.file().problem()))
                        .toList(),
                notes);
    }
}
