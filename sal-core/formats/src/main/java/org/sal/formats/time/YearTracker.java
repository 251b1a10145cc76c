package org.sal.formats.time;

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
    private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";
    private static final int MONTH = 31;
    private static final int CLOCK_SLACK_DAYS = 2;

    private final Instant written;
    private int year;
    private int previousDay;

    /** A year of 0 is inferred from when the file was last written. */
    public YearTracker(int year, Instant written) {
        this.year = year;
        this.written = written;
    }

    private YearTracker(YearTracker other) {
        written = other.written;
        year = other.year;
        previousDay = other.previousDay;
    }

    public YearTracker copy() {
        return new YearTracker(this);
    }

    public Instant written() {
        return written;
    }

    static int lastYearWith(int day, Instant written) {
        LocalDate latest = LocalDate.ofInstant(written, ZoneOffset.UTC).plusDays(CLOCK_SLACK_DAYS);
        return latest.getYear() - (day > day(latest.getMonthValue(), latest.getDayOfMonth()) ? 1 : 0);
    }

    /** Moves on to the next record's day, which is 0 if it needs no year, and returns its year. */
    public int advance(int day) {
        if (day == 0) {
            return year;
        }
        if (year == 0) {
            year = lastYearWith(day, written);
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
        return day(month(bytes, at), Bytes.digits(bytes, dayStart, Bytes.skipDigits(bytes, dayStart, to)));
    }

    /** From 1 for {@code Jan} in any case; 0 for three bytes that are not a month. */
    public static int month(byte[] bytes, int at) {
        for (int name = 0; name < MONTHS.length(); name += 3) {
            if ((bytes[at] | 0x20) == MONTHS.charAt(name)
                    && (bytes[at + 1] | 0x20) == MONTHS.charAt(name + 1)
                    && (bytes[at + 2] | 0x20) == MONTHS.charAt(name + 2)) {
                return name / 3 + 1;
            }
        }
        return 0;
    }

    static int day(long month, long dayOfMonth) {
        return month < 1 || month > 12 || dayOfMonth < 1 || dayOfMonth > MONTH
                ? 0
                : (int) ((month - 1) * MONTH + dayOfMonth);
    }
}
