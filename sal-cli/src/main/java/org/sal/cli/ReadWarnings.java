package org.sal.cli;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.ReadListener;
import org.sal.formats.Rejection;
import org.sal.formats.csv.CsvTable;

/** Tells the user of guesses and of the first rejected records, and writes all of those to a file if asked. */
final class ReadWarnings implements ReadListener, Closeable {
    private static final int MOST_REJECTIONS_SHOWN = 10;

    private final @Nullable Path file;
    private final @Nullable CsvTable table;
    private long rejections;
    private long unlisted;

    ReadWarnings(@Nullable Path file, List<Input> inputs) {
        this.file = file;
        table = file == null
                ? null
                : new CsvTable(OutputFiles.create(file, inputs), List.of("file", "line", "reason", "text"));
    }

    @Override
    public void warn(String sentence) {
        Terminal.tell(sentence);
    }

    @Override
    public void rejected(Rejection rejection) {
        if (++rejections <= MOST_REJECTIONS_SHOWN) {
            Terminal.tell(rejection.file() + ":" + rejection.line() + ": " + rejection.reason() + ".");
        }
        if (table != null) {
            table.row(List.of(rejection.file(), Long.toString(rejection.line()), rejection.reason(), rejection.text()));
        }
    }

    /** How many rejected records it has a use for. */
    int wanted() {
        return file == null ? MOST_REJECTIONS_SHOWN : Integer.MAX_VALUE;
    }

    /** Counts rejected records that a server did not send back. */
    void addUnlisted(long records) {
        rejections += records;
        unlisted += records;
    }

    long rejections() {
        return rejections;
    }

    @Override
    public void close() throws IOException {
        if (table != null) {
            table.close();
        }
        if (rejections > 0) {
            Terminal.tell(Words.count(rejections, "record") + " could not be read; "
                    + (file == null ? "--rejected FILE saves" : file + " has")
                    + (file != null && unlisted > 0
                            ? " the first " + Words.number(rejections - unlisted) + ", which is a server's limit."
                            : rejections == 1 ? " it." : " them all."));
        }
    }
}
