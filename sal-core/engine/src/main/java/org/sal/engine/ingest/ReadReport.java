package org.sal.engine.ingest;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.Words;

/** The account of one reading, with a line for each input. */
public record ReadReport(List<FileReport> files) {
    /**
     * One input.
     *
     * @param formats what a person calls the formats of its records
     * @param problem why all or the end of it could not be read
     */
    public record FileReport(
            String name,
            List<String> formats,
            long events,
            long rejected,
            @Nullable String problem) {}

    public long events() {
        return files.stream().mapToLong(FileReport::events).sum();
    }

    public long rejected() {
        return files.stream().mapToLong(FileReport::rejected).sum();
    }

    /** This report, unless no event at all could be read. */
    public ReadReport requireEvents() {
        if (events() == 0) {
            String where = files.size() == 1 ? files.get(0).name() : "these " + Words.count(files.size(), "file");
            boolean empty = rejected() == 0 && incompleteFiles() == 0;
            throw new SalException((empty ? "there are no events in " : "nothing could be read from ") + where + ".");
        }
        return this;
    }

    /** How many inputs were skipped or ended early. */
    public long incompleteFiles() {
        return files.stream().filter(file -> file.problem() != null).count();
    }
}
