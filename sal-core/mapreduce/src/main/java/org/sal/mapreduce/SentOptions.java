package org.sal.mapreduce;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.formats.Conventions;
import org.sal.formats.InputFormat;
import org.sal.formats.ReadOptions;

/** {@link ReadOptions} as a task gets them, and whether the user gave only one input. */
record SentOptions(
        InputFormat format,
        @Nullable ZoneId zone,
        int year,
        boolean fastPaths,
        Map<String, String> conventions,
        boolean oneInput)
        implements Serializable {
    static SentOptions of(ReadOptions options, boolean oneInput) {
        return new SentOptions(
                options.format(),
                options.zone(),
                options.year(),
                options.fastPaths(),
                options.conventions().texts(),
                oneInput);
    }

    ReadOptions forPiece(Piece piece) {
        return new ReadOptions(
                format, zone, piece.year() == 0 ? year : piece.year(), fastPaths, Conventions.of(conventions));
    }
}
