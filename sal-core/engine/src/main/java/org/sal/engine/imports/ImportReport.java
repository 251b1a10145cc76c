package org.sal.engine.imports;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.engine.ingest.ReadReport;

/** The account of one import. Each record that was read was stored, a duplicate, or rejected. */
public record ImportReport(ReadReport reading, List<Line> files) {
    /**
     * One input.
     *
     * @param importName the source of its events; null if it was skipped
     */
    public record Line(ReadReport.FileReport file, @Nullable String importName, long stored) {
        public long duplicate() {
            return file.events() - stored;
        }
    }

    public long read() {
        return reading.events() + rejected();
    }

    public long stored() {
        return files.stream().mapToLong(Line::stored).sum();
    }

    public long duplicate() {
        return reading.events() - stored();
    }

    public long rejected() {
        return reading.rejected();
    }
}
