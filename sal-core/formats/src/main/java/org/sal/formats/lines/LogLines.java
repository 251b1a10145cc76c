package org.sal.formats.lines;

import org.sal.api.Fields;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.formats.ReadOptions;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.json.JsonRecords;
import org.sal.formats.product.Mapper;

/** Reads logs with one record per line. Each line shows what it is, so a file may mix JSON, fast alerts and syslog. */
public final class LogLines implements RecordParser {
    private static final byte[] CEE_COOKIE = Bytes.of("@cee:");
    private static final byte[] STARS = Bytes.of("[**]");

    private final Mapper to;
    private final JsonRecords json;
    private final FastAlerts fast;

    public LogLines(Mapper to, ReadOptions options) {
        this.to = to;
        json = new JsonRecords(to, options);
        fast = new FastAlerts(to);
    }

    /** Whether a trimmed line is of a kind that this reads. */
    public static boolean recognises(String line) {
        byte[] b = Bytes.of(line);
        return (line.startsWith("{") && line.contains("\":"))
                || line.startsWith("@cee:")
                || (AlertTime.startsAt(b, 0, b.length) && Bytes.indexOf(b, 0, b.length, STARS) > 0)
                || SyslogHeader.read(b, 0, b.length).isPresent();
    }

    @Override
    public String parse(byte[] b, int from, int limit) {
        int start = Bytes.skipSpace(b, from, limit);
        int end = Bytes.trimEnd(b, start, limit);
        if (b[start] == '{') {
            return json.parse(b, start, end);
        }
        if (AlertTime.startsAt(b, start, end)) {
            return fast.parseLine(b, start, end);
        }
        if (Bytes.startsWith(b, start, end, CEE_COOKIE)) {
            return parseCee(b, start, end);
        }
        SyslogHeader header = SyslogHeader.read(b, start, end)
                .orElseThrow(() -> new BadRecord("the line is not JSON, a fast alert or syslog"));
        String label = parseMessage(header, b, Bytes.skipSpace(b, start + header.messageStart(), end), end);
        addHeader(header);
        return label;
    }

    private String parseCee(byte[] b, int start, int end) {
        json.parse(b, start + CEE_COOKIE.length, end);
        return "CEE";
    }

    private String parseMessage(SyslogHeader header, byte[] b, int start, int end) {
        if (Bytes.startsWith(b, start, end, CEE_COOKIE)) {
            return parseCee(b, start, end) + " in syslog";
        }
        if (end - start > 2 && b[start] == '{' && b[start + 1] == '"') {
            return json.parse(b, start, end) + " in syslog";
        }
        if (FastAlerts.startsWithRule(Bytes.text(b, start, end))) {
            boolean suricata = header.fields().getOrDefault("program", "").contains("suricata");
            fast.parseAlert(b, start, end, suricata);
            return (suricata ? "Suricata" : "Snort") + " in syslog";
        }
        to.setAlert(false);
        to.draft.given("message").setText(b, start, end);
        return "syslog";
    }

    private void addHeader(SyslogHeader header) {
        Draft draft = to.draft;
        header.fields().forEach((name, text) -> {
            if (!text.isEmpty()) {
                draft.given("syslog." + name)
                        .add(name.equals("priority") ? Value.of(Long.parseLong(text)) : Value.of(text));
            }
        });
        long time = to.time.isPresent() ? Times.NONE : header.time(to.times);
        if (time != Times.NONE) {
            to.time.setNumber(Cell.Kind.TIME, time);
            draft.given("syslog.timestamp").clear();
        }
        // A sensor's own host is not what its alert is about.
        if (!to.targetAddress.isPresent() && !to.product.isPresent()) {
            to.text(to.targetName, draft.given("syslog.host"));
            to.text(draft.standard(Fields.TARGET_PROCESS), draft.given("syslog.program"));
            to.id(draft.standard(Fields.TARGET_PROCESSID), draft.given("syslog.pid"));
        }
    }
}
