package org.sal.formats.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.sal.formats.bytes.Bytes;

/**
 * Gives years to the dates of one file that have none, as Snort and syslog write them.
 *
 * <p>The first date lies in the given year, or else on the last such day before the file was written. After that, a
 * step back by more than half a year is New Year, and a step from early January to late December is a straggler.
 */
public final class YearTracker {
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final int MONTH = 31;
    private static final int CLOCK_SLACK_DAYS = 2;

    private final LocalDate written;
    private int year;
    private int previousDay;

    /** A year of 0 is inferred from when the file was last written. */
    public YearTracker(int year, Instant written) {
        this.year = year;
        this.written = LocalDate.ofInstant(written, ZoneOffset.UTC).plusDays(CLOCK_SLACK_DAYS);
    }

    private YearTracker(YearTracker other) {
        written = other.written;
        year = other.year;
        previousDay = other.previousDay;
    }

    public YearTracker copy() {
        return new YearTracker(this);
    }

    /** Moves on to the next record's day, which is 0 if it needs no year, and returns its year. */
    public int advance(int day) {
        if (day == 0) {
            return year;
        }
        if (year == 0) {
            year = written.getYear() - (day > day(written.getMonthValue(), written.getDayOfMonth()) ? 1 : 0);
        } else if (previousDay - day > 6 * MONTH) {
            year++;
        } else if (previousDay > 0 && day - previousDay > 11 * MONTH + MONTH / 2) {
            year--;
        }
        previousDay = day;
        return year;
    }

    /** The day of {@code 03/09-} or {@code <13>Mar  9} at the start of a line, in months of 31 days; else 0. */
    public static int dayAtStartOf(byte[] bytes, int from, int to) {
        int at = Bytes.skipSpace(bytes, from, to);
        if (at < to && bytes[at] == '<') {
            at = Bytes.skipDigits(bytes, at + 1, to) + 1;
        }
        if (to - at < 7) {
            return 0;
        }
        if (bytes[at + 2] == '/' && bytes[at + 5] == '-') {
            return day(Bytes.digits(bytes, at, at + 2), Bytes.digits(bytes, at + 3, at + 5));
        }
        if (bytes[at + 3] != ' ') {
            return 0;
        }
        int dayStart = Bytes.skipSpace(bytes, at + 4, to);
        return day(
                month(new String(bytes, at, 3, ISO_8859_1)),
                Bytes.digits(bytes, dayStart, Bytes.skipDigits(bytes, dayStart, to)));
    }

    /** From 1 for {@code Jan}; 0 for anything that is not a month. */
    public static int month(String name) {
        int at = MONTHS.indexOf(name);
        return at % 3 == 0 ? at / 3 + 1 : 0;
    }

    private static int day(long month, long dayOfMonth) {
        return month < 1 || month > 12 || dayOfMonth < 1 || dayOfMonth > MONTH
                ? 0
                : (int) ((month - 1) * MONTH + dayOfMonth);
    }
}
