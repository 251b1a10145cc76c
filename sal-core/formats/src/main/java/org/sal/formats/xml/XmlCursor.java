package org.sal.formats.xml;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.sal.api.Words;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Framer;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;

/**
 * Walks through one record's XML in place. Unlike a conforming parser it takes control characters and bare ampersands,
 * which Windows writes. It resolves no entities but XML's own five.
 */
public final class XmlCursor {
    private static final int LONGEST_ENTITY = 32;

    private byte[] b = {};
    private int at;
    private int end;
    private int tagStart;
    private int nameFrom;
    private int nameTo;
    private int valueFrom;
    private int valueTo;
    private boolean empty;
    private boolean declaration;

    public void reset(byte[] bytes, int from, int to) {
        b = bytes;
        at = from;
        end = to;
    }

    public int position() {
        return at;
    }

    /** Where the last tag starts. */
    public int tagStart() {
        return tagStart;
    }

    /** The last tag's or attribute's name, without its prefix. */
    public int nameFrom() {
        return nameFrom;
    }

    public int nameTo() {
        return nameTo;
    }

    public int valueFrom() {
        return valueFrom;
    }

    public int valueTo() {
        return valueTo;
    }

    public boolean nameIs(byte[] name) {
        return Bytes.equal(b, nameFrom, nameTo, name);
    }

    /** Moves past the name in the next start tag, or returns false after the next end tag. */
    public boolean nextChild() {
        while (true) {
            tagStart = Bytes.indexOf(b, at, end, '<');
            if (tagStart < 0 || tagStart + 2 >= end) {
                throw cutOff();
            }
            byte first = b[tagStart + 1];
            if (first != '!' && first != '?') {
                readName(first == '/' ? tagStart + 2 : tagStart + 1);
                if (first == '/') {
                    at = Bytes.skipSpace(b, at, end);
                    expect('>');
                }
                return first != '/';
            }
            at = XmlFramer.endOfMarkup(b, tagStart, end);
            if (at == Framer.NEEDS_MORE) {
                throw cutOff();
            }
        }
    }

    /** Moves past the next attribute that declares no namespace, or returns false after the tag. */
    public boolean nextAttribute() {
        do {
            at = Bytes.skipSpace(b, at, end);
            if (at == end || b[at] == '/' || b[at] == '>') {
                empty = at < end && b[at] == '/';
                at += empty ? 1 : 0;
                expect('>');
                return false;
            }
            readAttribute();
        } while (declaration);
        return true;
    }

    /** After its attributes, whether the element has no content and no end tag. */
    public boolean isEmpty() {
        return empty;
    }

    /** After an end tag, checks that it has the name that lies in this range. */
    public void requireEndOf(int from, int to) {
        if (nameTo - nameFrom != to - from || !Bytes.same(b, from, b, nameFrom, to - from)) {
            throw malformed("<" + Words.shorten(Bytes.text(b, from, to), 40) + "> is not closed");
        }
    }

    private void readAttribute() {
        int start = at;
        readName(start);
        declaration = b[start] == 'x' && Bytes.text(b, start, nameTo).startsWith("xmlns");
        at = Bytes.skipSpace(b, at, end);
        expect('=');
        at = Bytes.skipSpace(b, at, end);
        char quote = at < end && b[at] == '\'' ? '\'' : '"';
        expect(quote);
        valueFrom = at;
        valueTo = Bytes.indexOf(b, at, end, quote);
        if (valueTo < 0) {
            throw cutOff();
        }
        at = valueTo + 1;
    }

    private void readName(int from) {
        nameFrom = from;
        for (at = from; at < end && (b[at] > '>' || !endsName(b[at])); at++) {
            nameFrom = b[at] == ':' ? at + 1 : nameFrom;
        }
        nameTo = at;
        if (nameFrom == nameTo) {
            throw at == end ? cutOff() : malformed("a name is missing");
        }
    }

    static boolean endsName(byte c) {
        return c == '>' || c == '/' || c == '<' || c == '=' || Bytes.isSpace(c);
    }

    private void expect(char wanted) {
        if (at >= end) {
            throw cutOff();
        }
        if (b[at++] != wanted) {
            throw malformed(wanted + " is missing");
        }
    }

    /** Adds the text that a range stands for to a cell. */
    public void addText(Cell cell, int from, int to) {
        if (Bytes.indexOfEither(b, from, to, '&', '<') < 0 && Bytes.indexOf(b, from, to, '\r') < 0) {
            cell.addNumberOrText(b, from, to);
        } else {
            byte[] text = decode(from, to);
            cell.addNumberOrText(text, 0, text.length);
        }
    }

    public byte[] decode(int from, int to) {
        ByteBuffer text = ByteBuffer.allocate(to - from);
        for (int next = from; next < to; ) {
            if (b[next] == '&') {
                next = decodeReference(next, to, text);
            } else if (b[next] == '<' && next + 1 < to && (b[next + 1] == '!' || b[next + 1] == '?')) {
                int after = XmlFramer.endOfMarkup(b, next, to);
                if (after == Framer.NEEDS_MORE) {
                    throw malformed("a comment or section is not closed");
                }
                if (Bytes.startsWith(b, next, to, XmlFramer.CDATA)) {
                    for (int inner = next + XmlFramer.CDATA.length;
                            inner < after - XmlFramer.CDATA_END.length;
                            inner++) {
                        putLiteral(inner, to, text);
                    }
                }
                next = after;
            } else {
                putLiteral(next++, to, text);
            }
        }
        return Arrays.copyOf(text.array(), text.position());
    }

    private void putLiteral(int place, int to, ByteBuffer text) {
        if (b[place] != '\r' || place + 1 == to || b[place + 1] != '\n') {
            text.put(b[place] == '\r' ? (byte) '\n' : b[place]);
        }
    }

    private int decodeReference(int from, int to, ByteBuffer text) {
        int close = Bytes.indexOf(b, from, Math.min(to, from + LONGEST_ENTITY), ';');
        String name = close < 0 ? "" : Bytes.text(b, from + 1, close);
        int character = switch (name) {
            case "amp" -> '&';
            case "lt" -> '<';
            case "gt" -> '>';
            case "quot" -> '"';
            case "apos" -> '\'';
            default -> numbered(name);
        };
        text.put(Bytes.of(character < 0 ? "&" : Character.toString(character)));
        return character < 0 ? from + 1 : close + 1;
    }

    private static int numbered(String name) {
        if (!name.startsWith("#")) {
            if (!name.isEmpty() && name.chars().allMatch(Character::isLetterOrDigit)) {
                throw new BadRecord("the record uses the XML entity \"" + name + "\", and SAL resolves none");
            }
            return -1;
        }
        try {
            int number = name.startsWith("#x")
                    ? Integer.parseInt(name.substring(2), 16)
                    : Integer.parseInt(name.substring(1));
            return Character.isValidCodePoint(number) ? number : -1;
        } catch (NumberFormatException noReference) {
            return -1;
        }
    }

    private static BadRecord cutOff() {
        return new BadRecord("the record has no end tag; it looks cut off");
    }

    private static BadRecord malformed(String cause) {
        return new BadRecord("the XML is not well-formed: " + cause);
    }
}
