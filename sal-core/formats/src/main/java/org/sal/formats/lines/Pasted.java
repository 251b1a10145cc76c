package org.sal.formats.lines;

import org.sal.formats.bytes.Bytes;

/** Undoes what a terminal or a web page does to a line that is copied from it. */
final class Pasted {
    private static final byte ESCAPE = 0x1B;

    private Pasted() {}

    /** Whether it starts with a colour code, or all its spaces are no-break ones. */
    static boolean shows(byte[] b, int from, int end) {
        return b[from] == ESCAPE
                || (Bytes.indexOf(b, from, end, ' ') < 0
                        && !Bytes.isAscii(b, from, end)
                        && Bytes.text(b, from, end).indexOf('\u00A0') >= 0);
    }

    static byte[] undo(byte[] b, int from, int end) {
        return Bytes.of(Bytes.text(b, from, end)
                .replaceAll("\u001B\\[[0-9;]{0,20}[mK]", "")
                .replace('\u00A0', ' ')
                .strip());
    }
}
