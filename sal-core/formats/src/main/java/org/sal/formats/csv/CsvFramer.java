package org.sal.formats.csv;

import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Framer;
import org.sal.formats.event.Limits;

/** Finds the rows of a CSV file, in which a quoted value may span lines. */
public final class CsvFramer implements Framer {
    private final char separator;

    public CsvFramer(char separator) {
        this.separator = separator;
    }

    @Override
    public int endOfPiece(byte[] bytes, int from, int to, boolean atEnd) {
        int at = from;
        while (true) {
            int stop = Bytes.indexOfEither(bytes, at, to, '"', '\n');
            if (stop < 0) {
                return NEEDS_MORE;
            }
            if (bytes[stop] == '\n') {
                return stop + 1;
            }
            at = stop + 1;
            if (stop == from || bytes[stop - 1] == separator) {
                int close = closingQuote(bytes, at, to);
                boolean unknown = close < 0 || close + 1 == to;
                if (unknown && !atEnd && to - from < Limits.RECORD_BYTES) {
                    return NEEDS_MORE;
                }
                // A quote that is never properly closed spoils its own line only.
                if (close < 0 || !(unknown || endsValue(bytes[close + 1]))) {
                    return Framer.afterLine(bytes, at, to);
                }
                at = close + 1;
            }
        }
    }

    private boolean endsValue(byte next) {
        return next == separator || Bytes.isSpace(next);
    }

    static int closingQuote(byte[] bytes, int from, int to) {
        int quote = Bytes.indexOf(bytes, from, to, '"');
        while (quote >= 0 && quote + 1 < to && bytes[quote + 1] == '"') {
            quote = Bytes.indexOf(bytes, quote + 2, to, '"');
        }
        return quote;
    }

    /** Spreadsheets save empty rows as separators alone. */
    @Override
    public boolean isRecord(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] != separator && bytes[at] != '"' && !Bytes.isSpace(bytes[at])) {
                return true;
            }
        }
        return false;
    }
}
