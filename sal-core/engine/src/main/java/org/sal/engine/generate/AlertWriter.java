package org.sal.engine.generate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.sal.api.Times;
import org.sal.formats.idmef.NtpStamp;

/** Writes alerts from templates, as a general writer would be several times slower. No value needs escaping. */
final class AlertWriter {
    private static final int BUFFER = 1 << 15;
    private static final DateTimeFormatter ISO = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.", Locale.ROOT);
    // As snort -y writes it.
    private static final DateTimeFormatter SNORT = DateTimeFormatter.ofPattern("MM/dd/uu-HH:mm:ss.", Locale.ROOT);

    private final SensorFormat format;
    private final OutputStream out;
    private final StringBuilder text = new StringBuilder();
    private long lines;
    private long second = Long.MIN_VALUE;
    private String spelledSecond = "";

    AlertWriter(SensorFormat format, OutputStream out) {
        this.format = format;
        this.out = out;
        text.append(format.header);
        lines = format.header.lines().count();
    }

    /** Returns the alert's line. */
    long write(long time, Flow flow) throws IOException {
        switch (format) {
            case SNORT -> snort(time, flow, flow.signature());
            case EVE -> eve(time, flow, flow.signature());
            case IDMEF -> idmef(time, flow, flow.signature());
            case CEE -> cee(time, flow, flow.signature());
        }
        text.append('\n');
        if (text.length() > BUFFER) {
            drain();
        }
        return ++lines;
    }

    void finish() throws IOException {
        text.append(format.footer);
        drain();
        out.flush();
    }

    private void drain() throws IOException {
        out.write(text.toString().getBytes(ISO_8859_1));
        text.setLength(0);
    }

    private void snort(long time, Flow flow, Signature rule) {
        time("", time)
                .append("  [**] [1:")
                .append(rule.sid())
                .append(":1] ")
                .append(rule.text())
                .append(" [**] [Classification: ")
                .append(rule.category())
                .append("] [Priority: ")
                .append(rule.priority())
                .append("] {")
                .append(rule.protocol())
                .append("} ")
                .append(flow.source())
                .append(':')
                .append(flow.sourcePort())
                .append(" -> ")
                .append(flow.target())
                .append(':')
                .append(rule.port());
    }

    private void eve(long time, Flow flow, Signature rule) {
        time("{\"timestamp\":\"", time)
                .append("+0000\",\"event_type\":\"alert\",\"src_ip\":\"")
                .append(flow.source())
                .append("\",\"src_port\":")
                .append(flow.sourcePort())
                .append(",\"dest_ip\":\"")
                .append(flow.target())
                .append("\",\"dest_port\":")
                .append(rule.port())
                .append(",\"proto\":\"")
                .append(rule.protocol())
                .append("\",\"alert\":{\"gid\":1,\"signature_id\":")
                .append(rule.sid())
                .append(",\"rev\":1,\"signature\":\"")
                .append(rule.text())
                .append("\",\"category\":\"")
                .append(rule.category())
                .append("\",\"severity\":")
                .append(rule.priority());
        if (rule.cve() != null) {
            text.append(",\"metadata\":{\"cve\":[\"")
                    .append(rule.cve().replace('-', '_'))
                    .append("\"]}");
        }
        text.append("}}");
    }

    private void cee(long time, Flow flow, Signature rule) {
        time("@cee: {\"creation_time\":\"", time)
                .append("Z\",\"event_type\":\"ids\",\"prod_name\":\"snort\",\"classification_text\":\"")
                .append(rule.text())
                .append("\",\"signature_id\":\"")
                .append(rule.sid())
                .append("\",\"category\":\"")
                .append(rule.category())
                .append("\",\"severity\":\"")
                .append(rule.severity())
                .append("\",\"protocol\":\"")
                .append(rule.protocol())
                .append("\",\"source_address\":\"")
                .append(flow.source())
                .append("\",\"source_port\":")
                .append(flow.sourcePort())
                .append(",\"target_address\":\"")
                .append(flow.target())
                .append("\",\"target_port\":")
                .append(rule.port());
        if (rule.cve() != null) {
            text.append(",\"reference\":[\"").append(rule.cve()).append("\"]");
        }
        text.append('}');
    }

    private void idmef(long time, Flow flow, Signature rule) {
        text.append("<Alert><Analyzer name=\"snort\"/><CreateTime ntpstamp=\"").append(NtpStamp.write(time));
        time("\">", time).append("Z</CreateTime>");
        party("Source", flow.source(), flow.sourcePort(), rule.protocol());
        party("Target", flow.target(), rule.port(), rule.protocol());
        text.append("<Classification text=\"")
                .append(rule.text())
                .append("\" ident=\"")
                .append(rule.sid())
                .append("\">");
        if (rule.cve() != null) {
            text.append("<Reference origin=\"cve\"><name>").append(rule.cve()).append("</name><url/></Reference>");
        }
        text.append("</Classification><Assessment><Impact severity=\"")
                .append(rule.severity())
                .append("\"/></Assessment><AdditionalData type=\"string\" meaning=\"cee:category\"><string>")
                .append(rule.category())
                .append("</string></AdditionalData></Alert>");
    }

    private void party(String role, String address, int port, String protocol) {
        text.append('<')
                .append(role)
                .append("><Node><Address category=\"")
                .append(address.contains(":") ? "ipv6-addr" : "ipv4-addr")
                .append("\"><address>")
                .append(address)
                .append("</address></Address></Node><Service iana_protocol_name=\"")
                .append(protocol)
                .append("\"><port>")
                .append(port)
                .append("</port></Service></")
                .append(role)
                .append('>');
    }

    private StringBuilder time(String before, long time) {
        if (time / Times.SECOND != second) {
            second = time / Times.SECOND;
            spelledSecond = (format == SensorFormat.SNORT ? SNORT : ISO)
                    .format(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC));
        }
        text.append(before).append(spelledSecond);
        // A leading 1 keeps the fraction's zeros.
        int one = text.length();
        return text.append(Times.SECOND + time % Times.SECOND).deleteCharAt(one);
    }
}
