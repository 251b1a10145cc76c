package org.sal.formats.lines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.api.Times;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.time.TimeReader;
import org.sal.formats.time.YearTracker;

/**
 * What stands before a syslog message, as RFC 3164, RFC 5424 or rsyslog's files have it.
 *
 * @param fields by name, without those that the header leaves out
 * @param messageStart where the message starts, in bytes from the start of the line
 */
record SyslogHeader(Map<String, String> fields, int messageStart) {
    private static final Pattern RFC_5424 = Pattern.compile(
            "<(?<priority>\\d{1,3})>1 (?<timestamp>\\S+) (?<host>\\S+) (?<program>\\S+) (?<pid>\\S+) (?<msgid>\\S+) (?:-|(?<data>(?:\\[(?:[^]\\\\]++|\\\\.)*+])++))? ?(?:\u00EF\u00BB\u00BF)?");
    private static final Pattern RFC_3164 = Pattern.compile(
            "(?:<(?<priority>\\d{1,3})>)?(?<timestamp>(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\\d\\d? \\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?|\\d{4}-\\d\\d-\\d\\dT\\d\\d:[\\d:.Z+-]+) (?:(?<host>[\\w.:-]*\\w) )?(?:(?!@cee:)(?<program>[^\\s\\[:{]++)(?:\\[(?<pid>[^] ]*)])?: ?)?");
    private static final List<String> NAMES_3164 = List.of("priority", "timestamp", "host", "program", "pid");
    private static final List<String> NAMES_5424 =
            List.of("priority", "timestamp", "host", "program", "pid", "msgid", "data");

    static Optional<SyslogHeader> read(byte[] bytes, int from, int to) {
        // One character per byte keeps the matcher's places valid in the bytes.
        String line = new String(bytes, from, to - from, ISO_8859_1);
        Matcher parts = RFC_5424.matcher(line);
        boolean modern = parts.lookingAt();
        if (!modern && !parts.usePattern(RFC_3164).lookingAt()) {
            return Optional.empty();
        }
        Map<String, String> fields = new LinkedHashMap<>();
        for (String name : modern ? NAMES_5424 : NAMES_3164) {
            if (parts.group(name) != null && !parts.group(name).equals("-")) {
                fields.put(name, Bytes.text(bytes, from + parts.start(name), from + parts.end(name)));
            }
        }
        return Optional.of(new SyslogHeader(fields, parts.end()));
    }

    /** The header's time, or {@link Times#NONE}. */
    long time(TimeReader times) {
        String text = fields.get("timestamp");
        if (text == null) {
            return Times.NONE;
        }
        if (!Character.isLetter(text.charAt(0))) {
            return times.read(text);
        }
        return times.read(times.guessYear() + "-" + YearTracker.month(text.substring(0, Math.min(3, text.length())))
                + "-" + text.substring(Math.min(3, text.length())).strip());
    }
}
