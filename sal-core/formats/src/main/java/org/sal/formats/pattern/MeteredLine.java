package org.sal.formats.pattern;

import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;

/** A line that ends a match which looks at it too often, since a backtracking expression can take for ever. */
final class MeteredLine implements CharSequence {
    private static final long LEAST_STEPS = 100_000;
    private static final long STEPS_PER_CHARACTER = 100;

    private byte[] bytes = {};
    private int from;
    private int length;
    private @Nullable String decoded;
    private long stepsLeft;

    static final class TooCostly extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooCostly() {
            super(null, null, false, false);
        }
    }

    void reset(byte[] source, int start, int end) {
        bytes = source;
        from = start;
        decoded = Bytes.isAscii(source, start, end) ? null : Bytes.text(source, start, end);
        length = decoded == null ? end - start : decoded.length();
    }

    /** The match, or false. Throws a {@link TooCostly} past the budget. */
    boolean matches(Matcher matcher, boolean whole) {
        stepsLeft = LEAST_STEPS + STEPS_PER_CHARACTER * length;
        try {
            return whole ? matcher.reset(this).matches() : matcher.reset(this).lookingAt();
        } catch (StackOverflowError tooManyRepeats) {
            throw new TooCostly();
        }
    }

    void addTo(Cell cell, int start, int end) {
        if (decoded == null) {
            cell.addNumberOrText(bytes, from + start, from + end);
        } else {
            byte[] text = Bytes.of(decoded.substring(start, end));
            cell.addNumberOrText(text, 0, text.length);
        }
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public char charAt(int index) {
        if (--stepsLeft < 0) {
            throw new TooCostly();
        }
        return decoded == null ? (char) bytes[from + index] : decoded.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return toString().substring(start, end);
    }

    @Override
    public String toString() {
        return decoded == null ? Bytes.text(bytes, from, from + length) : decoded;
    }
}
