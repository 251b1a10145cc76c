package org.sal.formats.time;

import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Snippet;
import org.sal.formats.event.BadRecord;

/**
 * The time at the start of a fast alert: {@code 03/09-14:07:58.250000}. Suricata adds a year of four digits after the
 * day. With {@code -y}, Snort 2 adds two digits after it, and Snort 3 puts two first, which are never those of a month.
 */
public final class AlertTime {
    private static final int SECONDS = "58.250000".length();

    private final TimeReader times;
    private final WallClock clock = new WallClock();
    private boolean fullYear;

    // The last time up to its seconds.
    private @Nullable Snippet minute;
    private long minuteOnTheWall;
    private long month;
    private long day;
    private long guessedYear;

    public AlertTime(TimeReader times) {
        this.times = times;
    }

    public static boolean startsAt(byte[] b, int from, int to) {
        return to - from > 6
                && b[from + 2] == '/'
                && (b[from + 5] == '/' || b[from + 5] == '-')
                && WallClock.twoDigits(b, from) >= 0;
    }

    public long read(byte[] b, int from, int to) {
        long micros = to - from == usualLength() ? readLikeLast(b, from, to) : Times.NONE;
        return micros != Times.NONE ? micros : readWhole(b, from, to);
    }

    /** The length of the times that {@link #readLikeLast} takes. */
    public int usualLength() {
        return minute == null ? 0 : minute.length() + SECONDS;
    }

    /** Returns {@link Times#NONE} unless it has microseconds and lies in the last time's minute. */
    public long readLikeLast(byte[] b, int from, int to) {
        if (minute == null || !minute.startsAt(b, from, to)) {
            return Times.NONE;
        }
        long seconds = Bytes.word(b, to - SECONDS);
        long fraction = Bytes.word(b, to - Long.BYTES) >>> 8;
        long second = Bytes.numberIn(seconds, 2);
        boolean alike = Bytes.leadingDigits(seconds) == 2
                && second < 60
                && (fraction & 0xFF) == '.'
                && Bytes.leadingDigits(fraction >>> 8) == 6
                && (guessedYear == 0 || guessedYear == times.guessYear(month, day));
        return alike
                ? times.inZone(minuteOnTheWall + second * Times.SECOND + WallClock.fraction(fraction >>> 8, 6))
                : Times.NONE;
    }

    private long readWhole(byte[] b, int from, int to) {
        minute = null;
        int dash = Bytes.indexOf(b, from, to, '-');
        int dateLength = dash - from;
        boolean shaped = (dateLength == 5 || dateLength == 8 || dateLength == 10)
                && to - dash >= 9
                && b[dash + 3] == ':'
                && b[dash + 6] == ':'
                && (to - dash == 9 || (b[dash + 9] == '.' && Bytes.skipDigits(b, dash + 10, to) == to));
        if (!shaped) {
            throw bad(b, from, to, "is not understood");
        }
        month = WallClock.twoDigits(b, from);
        day = WallClock.twoDigits(b, from + 3);
        long year = dateLength == 5 ? times.guessYear(month, day) : Bytes.digits(b, from + 6, dash);
        if (dateLength == 8 && month > 12) {
            long first = month;
            month = day;
            day = year;
            year = first;
        }
        fullYear = dateLength == 10;
        long wall = clock.micros(
                dateLength == 8 && year >= 0 ? 2000 + year : year,
                month,
                day,
                WallClock.twoDigits(b, dash + 1),
                WallClock.twoDigits(b, dash + 4),
                WallClock.twoDigits(b, dash + 7));
        if (wall == Times.NONE) {
            throw bad(
                    b,
                    from,
                    to,
                    dateLength == 5 && month == 2 && day == 29
                            ? "does not exist in " + year + "; give the right year with --year"
                            : "does not exist");
        }
        minute = new Snippet(b, from, dash + 7);
        minuteOnTheWall = wall - WallClock.twoDigits(b, dash + 7) * Times.SECOND;
        guessedYear = dateLength == 5 ? year : 0;
        return times.inZone(wall + WallClock.fraction(b, Math.min(dash + 10, to), to));
    }

    /** Whether the last time was written as Suricata does. */
    public boolean hadFullYear() {
        return fullYear;
    }

    private static BadRecord bad(byte[] b, int from, int to, String cause) {
        return new BadRecord("the time '" + Words.shorten(Bytes.text(b, from, to), 40) + "' " + cause);
    }
}
