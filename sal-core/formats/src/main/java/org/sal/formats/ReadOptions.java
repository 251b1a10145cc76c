package org.sal.formats;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What the user settles about reading.
 *
 * @param zone the zone of times that name none; if null, UTC, and each file that needs it says so
 * @param year the year of a file's first date that gives none; if 0, it is inferred
 * @param fastPaths false leaves all parsing to the libraries, which tests and benchmarks compare with
 */
public record ReadOptions(
        InputFormat format, @Nullable ZoneId zone, int year, boolean fastPaths, Conventions conventions) {
    public static final ReadOptions DEFAULT = new ReadOptions(InputFormat.AUTO, null, 0, true);

    public ReadOptions(InputFormat format, @Nullable ZoneId zone, int year, boolean fastPaths) {
        this(format, zone, year, fastPaths, Conventions.NONE);
    }

    public ReadOptions with(Conventions others) {
        return new ReadOptions(format, zone, year, fastPaths, others);
    }
}
