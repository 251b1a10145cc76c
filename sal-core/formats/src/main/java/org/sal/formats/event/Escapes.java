package org.sal.formats.event;

import org.sal.formats.bytes.Bytes;

/** The characters that a format writes after a backslash, and what they stand for. Any other backslash is itself. */
public record Escapes(String written, String meant) {
    public static final Escapes SYSLOG = new Escapes("\"\\]", "\"\\]");
    public static final Escapes CEF = new Escapes("\\=|nr", "\\=|\n\r");
    public static final Escapes HEADER = new Escapes("\\|", "\\|");

    /** Adds the value that the range stands for. */
    public static void add(Cell cell, byte[] b, int from, int to, Escapes escapes) {
        if (Bytes.indexOf(b, from, to, '\\') < 0) {
            cell.addNumberOrText(b, from, to);
            return;
        }
        byte[] text = new byte[to - from];
        int length = 0;
        for (int at = from; at < to; at++) {
            int escape = b[at] == '\\' && at + 1 < to ? escapes.written.indexOf(b[at + 1]) : -1;
            text[length++] = escape < 0 ? b[at] : (byte) escapes.meant.charAt(escape);
            at += escape < 0 ? 0 : 1;
        }
        cell.addNumberOrText(text, 0, length);
    }
}
