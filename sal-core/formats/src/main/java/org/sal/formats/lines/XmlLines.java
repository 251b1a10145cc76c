package org.sal.formats.lines;

import org.jspecify.annotations.Nullable;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Framer;
import org.sal.formats.event.BadRecord;
import org.sal.formats.idmef.IdmefRecords;
import org.sal.formats.product.Mapper;
import org.sal.formats.windows.WindowsXml;
import org.sal.formats.xml.XmlFramer;

/** A Windows event or an IDMEF message on a line, as syslog and Splunk carry them. */
final class XmlLines {
    private static final byte[] OF_WINDOWS = Bytes.of("EventID");
    private static final byte[] OF_IDMEF = Bytes.of("Analyzer");

    private final Mapper to;
    private @Nullable RecordParser windows;
    private @Nullable RecordParser idmef;

    XmlLines(Mapper to) {
        this.to = to;
    }

    static boolean startsAt(byte[] b, int from, int end) {
        return end - from > 1
                && b[from] == '<'
                && !Bytes.isDigit(b[from + 1])
                && (isWindows(b, from, end) || holds(XmlFramer.IDMEF, OF_IDMEF, b, from, end));
    }

    private static boolean isWindows(byte[] b, int from, int end) {
        return holds(XmlFramer.WINDOWS, OF_WINDOWS, b, from, end);
    }

    private static boolean holds(XmlFramer framer, byte[] part, byte[] b, int from, int end) {
        return framer.resume(b, from, end) >= 0 && Bytes.indexOf(b, from, end, part) > 0;
    }

    String parse(byte[] b, int from, int end) {
        boolean isWindows = isWindows(b, from, end);
        XmlFramer framer = isWindows ? XmlFramer.WINDOWS : XmlFramer.IDMEF;
        int start = framer.resume(b, from, end);
        int stop = framer.endOfPiece(b, start, end, true);
        stop = stop == Framer.NEEDS_MORE ? end : stop;
        if (framer.resume(b, stop, end) >= 0) {
            throw new BadRecord("the line holds more than one XML record");
        }
        if (isWindows) {
            windows = windows == null ? new WindowsXml(to) : windows;
            return windows.parse(b, start, stop);
        }
        idmef = idmef == null ? new IdmefRecords(to) : idmef;
        return idmef.parse(b, start, stop);
    }
}
