package org.sal.formats.lines;

import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.LineFramer;
import org.sal.formats.time.YearTracker;

/** Lines of Snort's JSON, whose dates have no year and do not stand at the start. */
public final class SnortJsonFramer implements LineFramer {
    private static final byte[] KEY = Bytes.of("\"timestamp\"");

    @Override
    public int yearlessDay(byte[] bytes, int from, int to) {
        int key = Bytes.indexOf(bytes, from, to, KEY);
        int quote = key < 0 ? -1 : Bytes.indexOf(bytes, key + KEY.length, to, '"');
        return YearTracker.dayAtStartOf(bytes, quote < 0 ? from : quote + 1, to);
    }
}
