package org.sal.formats.syslog;

import java.util.List;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.time.AlertTime;
import org.sal.formats.time.SpelledTime;
import org.sal.formats.time.YearTracker;

/**
 * Finds the parts of what stands before a syslog message, as RFC 5424, RFC 3164, rsyslog's files and network devices have
 * it. It is reused from line to line.
 */
public final class SyslogHeader {
    private static final int HIGHEST_PRIORITY = 191;
    private static final int LONGEST_TAG = 128;
    private static final byte[] BYTE_ORDER_MARK = Bytes.of("\uFEFF");
    private static final List<byte[]> NO_TAGS = List.of(Bytes.of("@cee"), Bytes.of("CEF"), Bytes.of("LEEF"));

    /** Where a part lies. It is empty if the header lacks it. */
    static final class Part {
        int from;
        int to;

        private int set(int start, int end) {
            from = start;
            to = end;
            return end;
        }
    }

    final Part time = new Part();
    final Part host = new Part();
    final Part program = new Part();
    final Part pid = new Part();
    final Part messageId = new Part();
    final Part data = new Part();
    byte[] b = {};

    /** Or -1. */
    int priority;

    private final Part[] modernParts = {time, host, program, pid, messageId};
    private int end;
    private int message;

    /** Whether the line starts with a header. */
    public boolean read(byte[] bytes, int from, int to) {
        b = bytes;
        end = to;
        clear();
        int at = readPriority(from);
        if (is(at, '1') && is(at + 1, ' ') && (is(at + 2, '-') ? priority >= 0 : endOfIsoTime(at + 2) > 0)) {
            message = readModern(at + 2);
            return true;
        }
        at = priority < 0 ? at : skipCounter(Bytes.skipSpace(b, at, end));
        int afterTime = time.set(at, Math.max(at, Math.max(endOfBsdTime(at), endOfIsoTime(at))));
        if (afterTime > at) {
            at = readHost(Bytes.skipSpace(b, is(afterTime, ':') ? afterTime + 1 : afterTime, end));
        }
        message = readTag(at);
        // Many other logs start with a date, a space and a time.
        boolean doubtful = afterTime > time.from && Bytes.isDigit(b[time.from]) && b[time.from + 10] == ' ';
        return priority >= 0 || (afterTime > time.from && !(doubtful && (host.from == host.to || !hasProgram())));
    }

    private void clear() {
        for (Part part : modernParts) {
            part.set(0, 0);
        }
        data.set(0, 0);
    }

    public int messageStart() {
        return Bytes.skipSpace(b, message, end);
    }

    public boolean hasTime() {
        return time.to > time.from;
    }

    private boolean hasProgram() {
        return program.to > program.from;
    }

    public String program() {
        return Bytes.text(b, program.from, program.to);
    }

    private boolean is(int at, char wanted) {
        return at < end && b[at] == wanted;
    }

    /** A capture of a TCP stream has each message's length before it. */
    private int readPriority(int from) {
        int length = Bytes.skipDigits(b, from, end);
        int open = length > from && is(length, ' ') ? length + 1 : from;
        int close = is(open, '<') ? Bytes.skipDigits(b, open + 1, end) : end;
        long number = is(close, '>') ? Bytes.digits(b, open + 1, close) : -1;
        priority = number > HIGHEST_PRIORITY ? -1 : (int) number;
        return priority < 0 ? from : close + 1;
    }

    /** Cisco numbers its messages, and marks a clock that is not in sync. */
    private int skipCounter(int from) {
        int digits = Bytes.skipDigits(b, from, end);
        int at = is(digits, ':') && is(digits + 1, ' ') ? digits + 2 : from;
        return (is(at, '*') || is(at, '.')) && endOfBsdTime(at + 1) > 0 ? at + 1 : at;
    }

    private int readModern(int from) {
        int at = from;
        for (Part part : modernParts) {
            int stop = endOfWord(at);
            part.set(at, stop == at + 1 && b[at] == '-' ? at : stop);
            at = Math.min(stop + 1, end);
        }
        // Some senders leave out the dash that stands for no structured data.
        boolean dash = is(at, '-') && (at + 1 == end || b[at + 1] == ' ');
        at = Bytes.skipSpace(b, dash ? at + 1 : data.set(at, StructuredData.endOf(b, at, end)), end);
        return Bytes.startsWith(b, at, end, BYTE_ORDER_MARK) ? at + BYTE_ORDER_MARK.length : at;
    }

    private int endOfWord(int from) {
        int space = Bytes.indexOf(b, from, end, ' ');
        return space < 0 ? end : space;
    }

    private int endOfIsoTime(int at) {
        boolean shaped = is(at + 4, '-')
                && is(at + 7, '-')
                && (is(at + 10, 'T') || is(at + 10, ' '))
                && is(at + 13, ':')
                && Bytes.skipDigits(b, at, end) == at + 4;
        int stop = at + 14;
        while (shaped && stop < end && (Bytes.isDigit(b[stop]) || ":.Z+-".indexOf(b[stop]) >= 0)) {
            stop++;
        }
        return !shaped || (stop < end && b[stop] != ' ') ? -1 : b[stop - 1] == ':' ? stop - 1 : stop;
    }

    /** {@code Mar  9 14:07:58}, which devices extend with a year before or after the clock, a fraction and a zone. */
    private int endOfBsdTime(int from) {
        if (!is(from + 3, ' ') || YearTracker.month(b, from) == 0) {
            return -1;
        }
        int day = Bytes.skipSpace(b, from + 4, end);
        int afterDay = Bytes.skipDigits(b, day, end);
        int clock = afterYear(afterDay) + 1;
        if (afterDay == day
                || afterDay > day + 2
                || !is(clock - 1, ' ')
                || !is(clock + 2, ':')
                || !is(clock + 5, ':')
                || Bytes.skipDigits(b, clock + 6, end) != clock + 8) {
            return -1;
        }
        int at = is(clock + 8, '.') ? Bytes.skipDigits(b, clock + 9, end) : clock + 8;
        return afterZone(clock == afterDay + 1 ? afterYear(at) : at);
    }

    private int afterYear(int at) {
        boolean year = is(at, ' ')
                && (is(at + 5, ' ') || is(at + 5, ':'))
                && Bytes.digits(b, at + 1, at + 5) >= 1970
                && Bytes.digits(b, at + 1, at + 5) < 2100;
        return year ? at + 5 : at;
    }

    private int afterZone(int from) {
        int at = from + 1;
        while (at < end && b[at] >= 'A' && b[at] <= 'Z') {
            at++;
        }
        boolean cisco = is(from, ' ') && is(at, ':') && is(at + 2, '%');
        return cisco && SpelledTime.namesZone(Bytes.text(b, from + 1, at)) ? at : from;
    }

    private int readHost(int from) {
        int at = from;
        while (at < end && (isWordCharacter(b[at]) || b[at] == '.' || b[at] == '-' || b[at] == ':')) {
            at++;
        }
        if (at == from || (at < end && b[at] != ' ') || !isWordCharacter(b[at - 1])) {
            return from;
        }
        at = Bytes.skipSpace(b, host.set(from, at), end);
        return is(at, ':') && is(at + 1, ' ') ? at + 2 : at;
    }

    private static boolean isWordCharacter(byte c) {
        return c < 0 || c == '_' || Character.isLetterOrDigit(c);
    }

    private int readTag(int from) {
        int at = from;
        while (at < end && at - from < LONGEST_TAG && !endsTag(b[at])) {
            at++;
        }
        int close = is(at, '[') ? Bytes.indexOfEither(b, at, end, ']', ' ') : -1;
        boolean hasPid = close > 0 && b[close] == ']';
        int colon = hasPid ? close + 1 : at;
        if (at == from
                || b[from] == '%'
                || AlertTime.startsAt(b, from, end)
                || !(is(colon, ':') || (hasPid && is(colon, ' ')))) {
            return from;
        }
        for (byte[] marker : NO_TAGS) {
            if (!hasPid && Bytes.equal(b, from, at, marker)) {
                return from;
            }
        }
        program.set(from, at);
        pid.set(hasPid ? at + 1 : 0, hasPid ? close : 0);
        return colon + 1;
    }

    private static boolean endsTag(byte c) {
        return switch (c) {
            case ' ', '\t', '[', ':', '{', '<', '=', '|', ',' -> true;
            default -> false;
        };
    }
}
