package org.sal.api;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoField;

/** Times and durations are microseconds in a {@code long}; times count from 1970 in UTC. */
public final class Times {
    /** Stands for the time of an event that has none. */
    public static final long NONE = Long.MIN_VALUE;

    /** A duration longer than any other: time does not matter. */
    public static final long UNLIMITED = Long.MAX_VALUE;

    public static final long SECOND = 1_000_000;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;

    private Times() {}

    public static Instant instant(long micros) {
        return Instant.ofEpochSecond(Math.floorDiv(micros, SECOND), Math.floorMod(micros, SECOND) * 1000);
    }

    public static long micros(Instant instant) {
        return instant.getEpochSecond() * SECOND + instant.getLong(ChronoField.MICRO_OF_SECOND);
    }

    /** Such as {@code 2026-03-09T14:07:58.250Z}. */
    public static String iso(long micros) {
        return instant(micros).toString();
    }

    /** Such as {@code 2026-03-09 14:07:58}, in UTC. */
    public static String readable(long micros) {
        return LocalDate.ofEpochDay(Math.floorDiv(micros, DAY)) + " " + timeOfDay(micros);
    }

    /** Such as {@code 14:07:58}, in UTC. */
    public static String timeOfDay(long micros) {
        long within = Math.floorMod(micros, DAY);
        String digits = Long.toString(
                1_000_000 + within / HOUR * 10_000 + within % HOUR / MINUTE * 100 + within % MINUTE / SECOND);
        return new StringBuilder(8)
                .append(digits, 1, 3)
                .append(':')
                .append(digits, 3, 5)
                .append(':')
                .append(digits, 5, 7)
                .toString();
    }

    /** Such as {@code 2026-03-09 14:07:58 to 15:00:00 UTC}. */
    public static String span(long first, long last) {
        String from = readable(first);
        String to = readable(last);
        boolean sameDay = Math.floorDiv(first, DAY) == Math.floorDiv(last, DAY);
        return from + (from.equals(to) ? "" : " to " + (sameDay ? timeOfDay(last) : to)) + " UTC";
    }

    /** A duration rounded for reading, such as {@code 40 s} or {@code 3 h 5 min}. */
    public static String duration(long micros) {
        if (micros < SECOND) {
            return "under a second";
        }
        if (micros < 2 * MINUTE) {
            return micros / SECOND + " s";
        }
        if (micros < HOUR) {
            return micros / MINUTE + " min";
        }
        if (micros < 2 * DAY) {
            long minutes = micros % HOUR / MINUTE;
            return micros / HOUR + " h" + (minutes == 0 ? "" : " " + minutes + " min");
        }
        return micros / DAY + " days";
    }
}
