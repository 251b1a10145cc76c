package org.sal.formats.time;

import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.formats.bytes.Bytes;

/**
 * Remembers how the last time was spelt around its minutes and seconds. A log's next time is nearly always the same text
 * with other digits there, whatever the spelling, and then needs no {@link SpelledTime}.
 */
final class SameHour {
    private static final int MINUTES_AND_SECONDS = "07:58".length();

    private byte[] before = {};
    private byte[] after = {};
    private @Nullable DateOrder order;
    private long hour;
    private @Nullable ZoneOffset offset;

    /** The wall clock's time, or {@link Times#NONE} if the text differs elsewhere. */
    long read(byte[] b, int from, int to, @Nullable DateOrder dateOrder) {
        int minutes = from + before.length;
        if (before.length == 0
                || dateOrder != order
                || to - minutes < MINUTES_AND_SECONDS
                || !Bytes.startsWith(b, from, to, before)) {
            return Times.NONE;
        }
        int end = endOfFraction(b, minutes, to);
        long within = withinHour(b, minutes, end);
        return within < 0 || !Bytes.equal(b, end, to, after) ? Times.NONE : hour + within;
    }

    /** That of the last time that it has read. */
    @Nullable
    ZoneOffset offset() {
        return offset;
    }

    void learn(byte[] b, @Nullable DateOrder dateOrder, long wall, @Nullable ZoneOffset zone) {
        before = new byte[0];
        for (int colon = Bytes.indexOf(b, 0, b.length, ':');
                colon > 0 && colon + MINUTES_AND_SECONDS < b.length;
                colon = Bytes.indexOf(b, colon + 1, b.length, ':')) {
            // The colon after a year, as in 09/Mar/2026:14:07:58, is not the clock's.
            if (colon < 3 || Bytes.skipDigits(b, colon - 3, colon) < colon) {
                int end = endOfFraction(b, colon + 1, b.length);
                if (withinHour(b, colon + 1, end) == Math.floorMod(wall, Times.HOUR)) {
                    before = Arrays.copyOf(b, colon + 1);
                    after = Arrays.copyOfRange(b, end, b.length);
                    order = dateOrder;
                    hour = wall - Math.floorMod(wall, Times.HOUR);
                    offset = zone;
                }
                return;
            }
        }
    }

    private static int endOfFraction(byte[] b, int minutes, int to) {
        int point = minutes + MINUTES_AND_SECONDS;
        return point + 1 < to && (b[point] == '.' || b[point] == ',') && Bytes.isDigit(b[point + 1])
                ? Bytes.skipDigits(b, point + 1, to)
                : point;
    }

    private static long withinHour(byte[] b, int minutes, int end) {
        int minute = WallClock.twoDigits(b, minutes);
        int second = WallClock.twoDigits(b, minutes + 3);
        if (minute < 0 || minute > 59 || second < 0 || second > 59 || b[minutes + 2] != ':') {
            return -1;
        }
        int fraction = Math.min(minutes + MINUTES_AND_SECONDS + 1, end);
        return minute * Times.MINUTE + second * Times.SECOND + WallClock.fraction(b, fraction, end);
    }
}
