package org.sal.formats.pairs;

import java.util.List;
import java.util.stream.Stream;
import org.sal.api.Fields;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.Mapping;
import org.sal.formats.product.Severities;

/** ArcSight's Common Event Format: {@code CEF:0|Vendor|Product|1.0|ID|Name|Severity|src=192.0.2.1 ...}. */
public final class Cef {
    private static final byte[] MARKER = Bytes.of("CEF:");
    private static final int BARS = 7;

    private final Mapper to;
    private final PairFormats pairs;
    private final Mapping mapping;
    private final Cell severity;
    private final Cell time;
    private final List<Cell> otherTimes;

    public Cef(Mapper to) {
        this.to = to;
        pairs = new PairFormats(
                to,
                "cef.version",
                "cef.vendor",
                "cef.product",
                "cef.device_version",
                "cef.class",
                "cef.name",
                "cef.severity");
        severity = to.draft.given("cef.severity");
        time = to.draft.given("rt");
        otherTimes = Stream.of("deviceReceiptTime", "start", "end")
                .map(to.draft::given)
                .toList();
        mapping = new Mapping(to)
                .move(Fields.PROD_NAME, "cef.product")
                .move(Fields.SIGNATURE_ID, "cef.class")
                .move(Fields.CLASSIFICATION_TEXT, "cef.name")
                .move(Fields.MESSAGEID, "externalId")
                .move(Fields.CATEGORY, "cat", "deviceEventCategory")
                .move(Fields.PROTOCOL, "proto", "transportProtocol")
                .move(Fields.SOURCE_ADDRESS, "src", "sourceAddress")
                .copy(Fields.SOURCE_ADDRESS, "c6a2")
                .move(Fields.SOURCE_PORT, "spt", "sourcePort")
                .move(Fields.SOURCE_NAME, "shost", "sourceHostName")
                .move(Fields.SOURCE_USER, "suser", "sourceUserName")
                .move(Fields.TARGET_ADDRESS, "dst", "destinationAddress")
                .copy(Fields.TARGET_ADDRESS, "c6a3")
                .move(Fields.TARGET_PORT, "dpt", "destinationPort")
                .move(Fields.TARGET_NAME, "dhost", "destinationHostName")
                .move(Fields.TARGET_USER, "duser", "destinationUserName")
                .move(Fields.TARGET_USERID, "duid", "destinationUserId")
                .move(Fields.TARGET_PROCESS, "dproc", "destinationProcessName")
                .move(Fields.TARGET_PROCESSID, "dpid", "destinationProcessId")
                .move(Fields.TARGET_SERVICE, "destinationServiceName", "app", "applicationProtocol");
    }

    /** A syslog daemon may have taken {@code CEF:} for the program's name, and left it out. */
    public static boolean startsAt(byte[] b, int from, int end) {
        return PairFormats.afterMarker(b, from, end, MARKER) > 0
                || (end - from > 2
                        && b[from] == '0'
                        && b[from + 1] == '|'
                        && Bytes.count(b, from, end, '|') >= BARS
                        && Bytes.indexOf(b, from, end, '=') > 0);
    }

    /** Without {@code rt}, the time is left to a header if there is one. */
    public String parse(byte[] b, int from, int end, boolean hasHeaderTime) {
        int version = Math.max(from, PairFormats.afterMarker(b, from, end, MARKER));
        int extension = pairs.readHeader(b, version, end, "CEF");
        pairs.readSpaced(b, extension, end);
        pairs.requireOneRecord(b, from, extension, end, MARKER);
        mapping.apply();
        Severities.takeOutOfTen(to, severity);
        to.timeIfReadable(time);
        for (int i = 0; i < (hasHeaderTime ? 1 : otherTimes.size()); i++) {
            to.timeIfReadable(otherTimes.get(i));
        }
        pairs.finish(to.signature);
        return "CEF";
    }
}
