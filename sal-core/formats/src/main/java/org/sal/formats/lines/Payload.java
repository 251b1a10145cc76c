package org.sal.formats.lines;

import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.pairs.Cef;
import org.sal.formats.pairs.Leef;
import org.sal.formats.syslog.CiscoAsa;
import org.sal.formats.time.AlertTime;

/** The formats that a line, or a syslog message, shows by how it starts. */
enum Payload {
    JSON,
    CEE,
    FAST_ALERT,
    SNORT_CSV,
    CEF,
    LEEF,
    CISCO_ASA,
    XML;

    static final byte[] CEE_COOKIE = Bytes.of("@cee:");

    private static final byte[] STARS = Bytes.of("[**]");
    private static final int LONGEST_PREFIX = 256;

    /** Null for anything else, such as words. */
    static @Nullable Payload at(byte[] b, int from, int end) {
        if (from == end) {
            return null;
        }
        return switch (b[from]) {
            case '{' ->
                Bytes.skipSpace(b, from + 1, end) < end && b[Bytes.skipSpace(b, from + 1, end)] == '"' ? JSON : null;
            case '"' -> AlertTime.startsAt(b, from + 1, end) && SnortCsv.startsAt(b, from, end) ? SNORT_CSV : null;
            case '@' -> Bytes.startsWith(b, from, end, CEE_COOKIE) ? CEE : null;
            case 'C' -> Cef.startsAt(b, from, end) ? CEF : null;
            case 'L' -> Leef.startsAt(b, from, end) ? LEEF : null;
            case '%' -> CiscoAsa.startsAt(b, from, end) ? CISCO_ASA : null;
            case '<' -> end - from > 1 && !Bytes.isDigit(b[from + 1]) && XmlLines.startsAt(b, from, end) ? XML : null;
            default -> Bytes.isDigit(b[from]) ? afterDigit(b, from, end) : null;
        };
    }

    private static @Nullable Payload afterDigit(byte[] b, int from, int end) {
        if (!AlertTime.startsAt(b, from, end)) {
            return end - from > 1 && b[from + 1] == '|' && Cef.startsAt(b, from, end) ? CEF : null;
        }
        return SnortCsv.startsAt(b, from, end) ? SNORT_CSV : Bytes.indexOf(b, from, end, STARS) > 0 ? FAST_ALERT : null;
    }

    /** Where a marker such as {@code CEF:} follows a header of a device's own design; else -1. */
    static int afterPrefix(byte[] b, int from, int end) {
        for (int at = from + 1; at < Math.min(end, from + LONGEST_PREFIX); at++) {
            if ((b[at] == 'C' || b[at] == 'L' || b[at] == '%')
                    && !Character.isLetter(b[at - 1])
                    && at(b, at, end) != null) {
                return at;
            }
        }
        return -1;
    }
}
