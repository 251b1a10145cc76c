package org.sal.formats.lines;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.formats.ReadOptions;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Stencil;
import org.sal.formats.json.JsonRecords;
import org.sal.formats.pairs.Cef;
import org.sal.formats.pairs.Leef;
import org.sal.formats.pattern.LinePattern;
import org.sal.formats.pattern.PatternMatcher;
import org.sal.formats.product.Mapper;
import org.sal.formats.syslog.CiscoAsa;
import org.sal.formats.syslog.PlainMessages;
import org.sal.formats.syslog.SyslogFields;
import org.sal.formats.syslog.SyslogHeader;
import org.sal.formats.time.AlertTime;

/** Reads logs with one record per line. Each line shows what it is, so a file may mix formats, in syslog or not. */
public final class LogLines implements RecordParser {
    private static final String SYSLOG = "syslog";

    private final Mapper to;
    private final ReadOptions options;
    private final JsonRecords json;
    private final FastAlerts fast;
    private final FastAlertStencils fastStencils;
    private final @Nullable PatternMatcher patterns;
    private final SyslogHeader header = new SyslogHeader();
    private final Map<String, String> inSyslog = new HashMap<>();
    // Each is made on first use, so that a short run does not load them all.
    private @Nullable SyslogFields headerFields;
    private @Nullable PlainMessages plain;
    private @Nullable SnortCsv snortCsv;
    private @Nullable Cef cef;
    private @Nullable Leef leef;
    private @Nullable CiscoAsa asa;
    private @Nullable XmlLines xml;

    public LogLines(Mapper to, ReadOptions options) {
        this(to, options, true);
    }

    /** A line that was itself taken out of an export {@code unwraps} no further. */
    public LogLines(Mapper to, ReadOptions options, boolean unwraps) {
        this.to = to;
        this.options = options;
        json = new JsonRecords(to, options, unwraps);
        fast = new FastAlerts(to);
        fastStencils = new FastAlertStencils(to, fast);
        List<LinePattern> usersOwn = options.conventions().patterns().patterns();
        patterns = usersOwn.isEmpty() ? null : new PatternMatcher(to, usersOwn);
    }

    /** Whether a trimmed line is of a kind that this reads without a user's patterns. */
    public static boolean recognises(String line) {
        byte[] b = Bytes.of(line);
        b = b.length > 0 && Pasted.shows(b, 0, b.length) ? Pasted.undo(b, 0, b.length) : b;
        return line.startsWith("{")
                ? line.contains("\":") || line.contains("\" :")
                : isKnown(new SyslogHeader(), b, 0, b.length);
    }

    private static boolean isKnown(SyslogHeader header, byte[] b, int from, int end) {
        return Payload.at(b, from, end) != null || header.read(b, from, end) || Payload.afterPrefix(b, from, end) > 0;
    }

    /** Whether {@link #parse} knows the text's format. */
    public boolean reads(byte[] b, int from, int limit) {
        int start = Bytes.skipSpace(b, from, limit);
        return isKnown(header, b, start, Bytes.trimEnd(b, start, limit))
                || (patterns != null
                        && start < limit
                        && options.conventions().patterns().fits(Bytes.text(b, from, limit)));
    }

    /** Like {@link #parse}, and runs something when a JSON record is read but not yet mapped. */
    public String parse(byte[] b, int from, int limit, Runnable beforeMapping) {
        if (b[from] != '{') {
            return parse(b, from, limit);
        }
        json.read(b, from, limit);
        beforeMapping.run();
        return json.map();
    }

    @Override
    public String parse(byte[] b, int from, int limit) {
        int start = Bytes.skipSpace(b, from, limit);
        int end = Bytes.trimEnd(b, start, limit);
        if (b[start] != '{' && Pasted.shows(b, start, end)) {
            byte[] plainLine = Pasted.undo(b, start, end);
            return plainLine.length == 0 ? NO_EVENT : parseTrimmed(plainLine, 0, plainLine.length);
        }
        return parseTrimmed(b, start, end);
    }

    @Override
    public @Nullable Stencil match(byte[] b, int from, int end) {
        if (patterns != null || !options.fastPaths()) {
            return null;
        }
        if (b[from] == '{') {
            return json.match(b, from, end);
        }
        boolean isFastAlert = AlertTime.startsAt(b, from, end) && !Bytes.isSpace(b[end - 1]);
        return isFastAlert ? fastStencils.match(b, from, end) : null;
    }

    private String parseTrimmed(byte[] b, int start, int end) {
        String described =
                patterns == null || header.read(b, start, end) ? null : patterns.readWhole(b, start, end, "");
        if (described != null) {
            return described;
        }
        if (b[start] == '{') {
            return json.parse(b, start, end);
        }
        if (AlertTime.startsAt(b, start, end) && !SnortCsv.startsAt(b, start, end)) {
            return fast.parseLine(b, start, end);
        }
        return parseOther(b, start, end);
    }

    private String parseOther(byte[] b, int start, int end) {
        Payload payload = Payload.at(b, start, end);
        if (payload != null) {
            return parsePayload(payload, b, start, end, false);
        }
        if (header.read(b, start, end)) {
            return parseSyslog(b, start, end);
        }
        String label = parseAfterPrefix(b, start, end, false);
        if (label == null && SnortCsv.isEmptyRow(b, start, end)) {
            return NO_EVENT;
        }
        if (label == null) {
            throw new BadRecord(
                    patterns == null
                            ? "the line is not JSON, syslog or another format that SAL knows; --patterns describes others"
                            : "no pattern fits the line, and it is not JSON, syslog or another format that SAL knows");
        }
        return label;
    }

    private @Nullable String parseAfterPrefix(byte[] b, int start, int end, boolean hasTime) {
        int at = Payload.afterPrefix(b, start, end);
        if (at < 0) {
            return null;
        }
        String label = parsePayload(requireNonNull(Payload.at(b, at, end)), b, at, end, hasTime);
        to.draft.given("syslog.prefix").addNumberOrText(b, start, Bytes.trimEnd(b, start, at));
        return label;
    }

    private String parseSyslog(byte[] b, int lineStart, int end) {
        int start = header.messageStart();
        int repeated = PlainMessages.startOfRepeated(b, start, end);
        int from = repeated < 0 ? start : repeated;
        int stop = repeated < 0 ? end : Bytes.trimEnd(b, repeated, end - 1);
        String program = header.program();
        String label = patterns == null ? null : patterns.readWhole(b, from, stop, program);
        if (label == null) {
            // A user's own format may begin like syslog.
            String described = patterns == null ? null : patterns.readWhole(b, lineStart, end, "");
            if (described != null) {
                return described;
            }
            label = parseMessage(program, b, from, stop);
        }
        if (label.isEmpty()) {
            return NO_EVENT;
        }
        if (repeated >= 0) {
            plain().addRepeats(b, start, end);
        }
        boolean words = label.equals(SYSLOG);
        headerFields = headerFields == null ? new SyslogFields(to) : headerFields;
        headerFields.add(header, words || (!to.targetAddress.isPresent() && !to.product.isPresent()));
        return words ? label : inSyslog.computeIfAbsent(label, inner -> inner + " in syslog");
    }

    private String parseMessage(String program, byte[] b, int start, int end) {
        Payload payload = Payload.at(b, start, end);
        if (payload != null) {
            return parsePayload(payload, b, start, end, header.hasTime());
        }
        if (start < end && b[start] == '[' && FastAlerts.startsWithRule(Bytes.text(b, start, end))) {
            boolean suricata = program.contains("suricata");
            fast.parseAlert(b, start, end, suricata);
            return suricata ? "Suricata" : "Snort";
        }
        // A program may quote what a stranger wrote, so a marker inside its message means nothing.
        String label = program.isEmpty() ? parseAfterPrefix(b, start, end, header.hasTime()) : null;
        if (label != null) {
            return label;
        }
        plain().read(program, b, start, end);
        return SYSLOG;
    }

    private PlainMessages plain() {
        plain = plain == null ? new PlainMessages(to) : plain;
        return plain;
    }

    private String parsePayload(Payload payload, byte[] b, int start, int end, boolean hasTime) {
        return switch (payload) {
            case JSON -> json.parse(b, start, end);
            case CEE -> json.parse(b, start + Payload.CEE_COOKIE.length, end).isEmpty() ? NO_EVENT : "CEE";
            case FAST_ALERT -> fast.parseLine(b, start, end);
            case SNORT_CSV -> {
                snortCsv = snortCsv == null ? new SnortCsv(to, options) : snortCsv;
                yield snortCsv.parse(b, start, end);
            }
            case CEF -> {
                cef = cef == null ? new Cef(to) : cef;
                yield cef.parse(b, start, end, hasTime);
            }
            case LEEF -> {
                leef = leef == null ? new Leef(to) : leef;
                yield leef.parse(b, start, end);
            }
            case CISCO_ASA -> {
                asa = asa == null ? new CiscoAsa(to) : asa;
                yield asa.parse(b, start, end);
            }
            case XML -> {
                xml = xml == null ? new XmlLines(to) : xml;
                yield xml.parse(b, start, end);
            }
        };
    }
}
