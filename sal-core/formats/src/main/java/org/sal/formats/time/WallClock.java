package org.sal.formats.time;

import java.time.LocalDate;
import java.time.YearMonth;
import org.sal.api.Times;
import org.sal.formats.bytes.Bytes;

/** Turns a date and a time of day into microseconds, as if they were in UTC. It remembers the last date. */
public final class WallClock {
    private static final int[] MICROS_PER_UNIT = {0, 100_000, 10_000, 1000, 100, 10, 1};

    private long lastDate = -1;
    private long lastMidnight;

    /** Returns {@link Times#NONE} if there is no such date or time. A leap second counts as the next minute's first. */
    public long micros(long year, long month, long day, long hour, long minute, long second) {
        if ((year | month | day | hour | minute | second) < 0
                || month > 12
                || day > 31
                || hour > 23
                || minute > 59
                || second > 60) {
            return Times.NONE;
        }
        long date = (year * 16 + month) * 32 + day;
        if (date != lastDate) {
            if (year < 1
                    || year > 9999
                    || month < 1
                    || !YearMonth.of((int) year, (int) month).isValidDay((int) day)) {
                return Times.NONE;
            }
            lastMidnight = LocalDate.of((int) year, (int) month, (int) day).toEpochDay() * Times.DAY;
            lastDate = date;
        }
        return lastMidnight + hour * Times.HOUR + minute * Times.MINUTE + second * Times.SECOND;
    }

    /** The microseconds of the digits after a decimal point. Digits past the sixth are dropped. */
    public static long fraction(byte[] bytes, int from, int to) {
        return to == from ? 0 : fraction(Bytes.wordOrRest(bytes, from), Math.min(to - from, 6));
    }

    /** For a word that starts with one to six such digits. */
    static long fraction(long word, int digits) {
        return Bytes.numberIn(word, digits) * MICROS_PER_UNIT[digits];
    }

    /** The number that two digits spell, or -1. */
    public static int twoDigits(byte[] bytes, int at) {
        return Bytes.isDigit(bytes[at]) && Bytes.isDigit(bytes[at + 1])
                ? (bytes[at] - '0') * 10 + bytes[at + 1] - '0'
                : -1;
    }
}
