package org.sal.formats.json;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.stencil.Hole;

/**
 * Reads the JSON that sensors usually write straight from bytes into cells. On anything else, valid or not, it gives
 * up, and {@link PlainJsonParser} decides.
 */
final class FastJsonScanner implements Hole.Reader {
    private static final int GIVE_UP = -1;

    private static final byte[] TRUE = Bytes.of("true");
    private static final byte[] FALSE = Bytes.of("false");
    private static final byte[] NULL = Bytes.of("null");
    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000};
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private final Draft draft;
    private final Shapes shapes = new Shapes();
    private byte[] unescaped = new byte[0];
    private int unescapedSize;

    FastJsonScanner(Draft draft) {
        this.draft = draft;
    }

    /** Reads a trimmed object. If it returns false, the draft holds part of it. */
    boolean scan(byte[] bytes, int from, int to) {
        return scan(bytes, from, to, null);
    }

    /** Prepares for a record's values. False if it is no trimmed object. */
    boolean begin(byte[] bytes, int from, int to) {
        if (unescaped.length < to - from) {
            unescaped = new byte[2 * (to - from)];
        }
        unescapedSize = 0;
        return to - from >= 2 && bytes[from] == '{' && bytes[to - 1] == '}';
    }

    /** Also lists where each value lies. */
    boolean scan(byte[] bytes, int from, int to, @Nullable List<Hole> values) {
        if (!begin(bytes, from, to)) {
            return false;
        }
        Shapes.Leaf previous = shapes.start();
        for (int at = from; at != GIVE_UP; ) {
            Shapes.Step step = shapes.next(previous, bytes, at, to);
            if (step != null && step.leaf != null && !startsPlainValue(bytes, at + step.glue.length())) {
                step = shapes.relearn(previous, bytes, at, to);
            }
            if (step == null) {
                return false;
            }
            at += step.glue.length();
            if (step.leaf == null) {
                return at == to;
            }
            previous = step.leaf;
            int start = at;
            int cells = draft.size();
            at = value(bytes, at, to, previous);
            if (values != null && draft.size() > cells) {
                values.add(
                        new Hole(start, at, draft.cell(cells), draft.cell(cells).kind()));
            }
        }
        return false;
    }

    @Override
    public int readHole(byte[] b, int at, int to, Cell cell, Cell.Kind kind) {
        if (kind == Cell.Kind.TEXT) {
            return b[at] == '"' && b[at + 1] != '"' ? string(b, at + 1, to, cell) : GIVE_UP;
        }
        int end = kind == Cell.Kind.WHOLE ? number(b, at, to, cell) : neitherTextNorEmpty(b, at, to, cell);
        return cell.kind() == kind ? end : GIVE_UP;
    }

    private static boolean startsPlainValue(byte[] b, int at) {
        return b[at] != '{' && b[at] > ' ' && (b[at] != '[' || b[at + 1] != '{');
    }

    // No value can run over the record's closing brace, so a byte after a value may be read without a check.
    private int value(byte[] b, int at, int to, Shapes.Leaf key) {
        byte first = b[at];
        boolean text = first == '"' && b[at + 1] != '"';
        if (!text && !Bytes.isDigit(first)) {
            return rareValue(b, at, to, key);
        }
        Cell cell = key.cell(draft);
        return cell.isPresent() ? GIVE_UP : text ? string(b, at + 1, to, cell) : number(b, at, to, cell);
    }

    private int rareValue(byte[] b, int at, int to, Shapes.Leaf key) {
        byte first = b[at];
        if (first == 'n') {
            return Bytes.startsWith(b, at, to, NULL) ? at + NULL.length : GIVE_UP;
        }
        if (first == '"' || (first == '[' && b[at + 1] == ']')) {
            return at + 2;
        }
        Cell cell = key.cell(draft);
        return cell.isPresent() ? GIVE_UP : neitherTextNorEmpty(b, at, to, cell);
    }

    private static int neitherTextNorEmpty(byte[] b, int at, int to, Cell cell) {
        byte first = b[at];
        if (first == 't' || first == 'f') {
            byte[] word = first == 't' ? TRUE : FALSE;
            cell.setNumber(Cell.Kind.FLAG, first == 't' ? 1 : 0);
            return Bytes.startsWith(b, at, to, word) ? at + word.length : GIVE_UP;
        }
        return first == '[' ? list(b, at, to, cell) : number(b, at, to, cell);
    }

    private int string(byte[] b, int from, int to, Cell cell) {
        int stop = Bytes.indexOfEither(b, from, to, '"', '\\');
        if (stop < 0 || b[stop] != '"') {
            return escapedString(b, from, to, cell);
        }
        cell.setText(b, from, stop);
        return stop + 1;
    }

    private int escapedString(byte[] b, int from, int to, Cell cell) {
        int size = unescapedSize;
        int stop = Bytes.indexOfEither(b, from, to, '"', '\\');
        for (int at = from; stop >= 0; stop = Bytes.indexOfEither(b, at, to, '"', '\\')) {
            System.arraycopy(b, at, unescaped, size, stop - at);
            size += stop - at;
            if (b[stop] == '"') {
                cell.setText(unescaped, unescapedSize, size);
                unescapedSize = size;
                return stop + 1;
            }
            int escape = ESCAPES.indexOf(b[stop + 1]);
            if (escape < 0) {
                return GIVE_UP;
            }
            unescaped[size++] = (byte) ESCAPED.charAt(escape);
            at = stop + 2;
        }
        return GIVE_UP;
    }

    private static int number(byte[] b, int from, int to, Cell cell) {
        int start = b[from] == '-' ? from + 1 : from;
        long word = Bytes.wordOrRest(b, start);
        int digits = Bytes.leadingDigits(word);
        int at = start + digits;
        long number = Bytes.numberIn(word, digits);
        if (digits == Long.BYTES && Bytes.isDigit(b[at])) {
            word = Bytes.wordOrRest(b, at);
            digits = Bytes.leadingDigits(word);
            at += digits;
            number = number * POWERS_OF_TEN[digits] + Bytes.numberIn(word, digits);
        }
        while (digits == Long.BYTES && Bytes.isDigit(b[at])) {
            number = number * 10 + (b[at++] - '0');
        }
        if (at == start || at - start > 18 || (b[start] == '0' && (at - start > 1 || start > from))) {
            return GIVE_UP;
        }
        if (b[at] != '.') {
            cell.setWhole(start > from ? -number : number, b, from, at);
            return at;
        }
        int end = Bytes.skipDigits(b, at + 1, to);
        cell.setBytes(Cell.Kind.DECIMAL, b, from, end);
        return end == at + 1 || end - at > 30 ? GIVE_UP : end;
    }

    /** Takes only plain numbers and strings that are spelt as we would, so that the array's own text can stand for the list. */
    private static int list(byte[] b, int from, int to, Cell cell) {
        int at = from;
        do {
            at = Bytes.skipSpace(b, at + 1, to);
            if (b[at] == '"') {
                int close = itemEnd(b, at, to);
                at = close <= at + 1 ? GIVE_UP : close + 1;
            } else {
                at = number(b, at, to, cell);
            }
            if (at == GIVE_UP) {
                return GIVE_UP;
            }
            at = Bytes.skipSpace(b, at, to);
        } while (b[at] == ',');
        cell.setBytes(Cell.Kind.LIST, b, from, at + 1);
        return b[at] == ']' ? at + 1 : GIVE_UP;
    }

    private static int itemEnd(byte[] b, int openingQuote, int to) {
        int stop = Bytes.indexOfEither(b, openingQuote + 1, to, '"', '\\');
        while (stop >= 0 && b[stop] == '\\') {
            boolean usual = b[stop + 1] != '/' && ESCAPES.indexOf(b[stop + 1]) >= 0;
            stop = usual ? Bytes.indexOfEither(b, stop + 2, to, '"', '\\') : GIVE_UP;
        }
        return stop;
    }

    static int plainStringEnd(byte[] b, int openingQuote, int to) {
        int stop = Bytes.indexOfEither(b, openingQuote + 1, to, '"', '\\');
        return stop >= 0 && b[stop] == '"' ? stop : GIVE_UP;
    }
}
