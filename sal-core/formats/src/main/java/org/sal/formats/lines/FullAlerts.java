package org.sal.formats.lines;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Framer;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Draft;
import org.sal.formats.product.Mapper;
import org.sal.formats.time.YearTracker;

/**
 * Reads Snort's full alerts. Their first lines hold what a fast alert does, and are read as one. The packet's headers
 * become {@code packet.*}.
 */
public final class FullAlerts implements RecordParser {
    private static final byte[] STARS = Bytes.of("[**]");
    private static final Pattern TIME = Pattern.compile("(?m)^ *(\\d\\d/\\d\\d(?:/\\d\\d)?-[\\d:.]+) *");
    private static final Pattern ENDPOINTS = Pattern.compile("(?<!\\S)(\\S+ -> \\S+)\\s+(\\S+) (?=TTL:)");
    private static final Pattern REFERENCE = Pattern.compile("\\[Xref => ([^]]{1,2000})]");
    private static final Pattern HEADER_FIELD =
            Pattern.compile("\\b(TTL|TOS|ID|IpLen|DgmLen|Seq|Ack|Win|TcpLen|UrgPtr|Len|Type|Code): ?(\\w+)");

    /** An alert runs from one line that starts with stars to the next. */
    public static final Framer FRAMER = new Framer() {
        @Override
        public int endOfPiece(byte[] bytes, int from, int to, boolean atEnd) {
            int at = Framer.afterLine(bytes, from, to);
            while (at != NEEDS_MORE && !Bytes.startsWith(bytes, at, to, STARS)) {
                at = Framer.afterLine(bytes, at, to);
            }
            return at;
        }

        @Override
        public int yearlessDay(byte[] bytes, int from, int to) {
            int day = 0;
            for (int at = Framer.afterLine(bytes, from, to);
                    day == 0 && at != NEEDS_MORE;
                    at = Framer.afterLine(bytes, at, to)) {
                day = YearTracker.dayAtStartOf(bytes, at, to);
            }
            return day;
        }
    };

    private final Draft draft;
    private final FastAlerts fast;

    public FullAlerts(Mapper to) {
        draft = to.draft;
        fast = new FastAlerts(to);
    }

    @Override
    public String parse(byte[] bytes, int from, int to) {
        String alert = Bytes.text(bytes, from, to).strip();
        if (!alert.startsWith("[**]")) {
            throw new BadRecord("the text does not start with [**], as a full alert does");
        }
        Matcher time = TIME.matcher(alert);
        if (!time.find()) {
            throw new BadRecord("the alert has no line with its time; it looks cut off");
        }
        String packet = alert.substring(time.end());
        Matcher endpoints = ENDPOINTS.matcher(packet);
        String route = "";
        if (endpoints.find()) {
            route = " {" + endpoints.group(2) + "} " + endpoints.group(1);
            packet = packet.substring(0, endpoints.start()) + packet.substring(endpoints.end());
        }
        byte[] line = Bytes.of(time.group(1) + " "
                + alert.substring(0, time.start()).replaceAll("[\r\n]+", " ").strip() + route);
        fast.parseLine(line, 0, line.length);
        readPacket(packet);
        return "Snort full";
    }

    private void readPacket(String packet) {
        String rest = REFERENCE.matcher(packet).replaceAll(reference -> {
            draft.standard(Fields.REFERENCE).add(new Value.Many(List.of(Value.of(reference.group(1)))));
            return "";
        });
        rest = HEADER_FIELD.matcher(rest).replaceAll(field -> {
            String text = field.group(2);
            draft.given("packet." + field.group(1).toLowerCase(Locale.ROOT))
                    .add(text.matches("0|[1-9][0-9]{0,17}") ? Value.of(Long.parseLong(text)) : Value.of(text));
            return "";
        });
        draft.given("packet.details").setText(rest.strip().replaceAll("\\s+", " "));
    }
}
