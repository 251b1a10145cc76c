package org.sal.formats.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searching and cutting byte ranges, eight bytes at a time where that pays. Ranges exclude their end. */
public final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Bytes() {}

    public static byte[] of(String text) {
        return text.getBytes(UTF_8);
    }

    public static String text(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    /** Eight bytes, the first of them lowest. */
    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** Like {@link #word}, with zeros for what lies past the array's end. */
    public static long wordOrRest(byte[] bytes, int at) {
        return at <= bytes.length - 8 ? word(bytes, at) : rest(bytes, at);
    }

    private static long rest(byte[] bytes, int at) {
        long word = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            word = (word << 8) | (bytes[i] & 0xFF);
        }
        return word;
    }

    /** Keeps a word's first bytes, or all eight. The length must be above zero. */
    public static long maskOf(int length) {
        return -1L >>> (64 - 8 * Math.min(length, 8));
    }

    /** How many digits a word starts with. */
    public static int leadingDigits(long word) {
        long notDigits = ((word + 0x46 * ONES) | (word - '0' * ONES) | word) & HIGH_BITS;
        return Long.numberOfTrailingZeros(notDigits) >>> 3;
    }

    /** How many digits and dots a word starts with. */
    public static int leadingDigitsAndDots(long word) {
        long low = word & ~HIGH_BITS;
        long outside = (low + 0x46 * ONES) | ~(low + 0x52 * ONES) | ~((low ^ ('/' * ONES)) + 0x7F * ONES) | word;
        return Long.numberOfTrailingZeros(outside & HIGH_BITS) >>> 3;
    }

    /** The number that a word's first one to eight bytes spell, which must be digits. */
    public static long numberIn(long word, int digits) {
        long ones = (word << (64 - 8 * digits)) & (0x0F * ONES);
        long hundreds = ((ones * (10 * 0x100 + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long myriads = ((hundreds * (100 * 0x10000 + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (myriads * (10_000 * 0x100000000L + 1)) >>> 32;
    }

    /** The first place of a line feed, or -1. */
    public static int indexOfLineFeed(byte[] bytes, int from, int to) {
        int at = from;
        // Bytes up to a line feed are rare, and cheaper to find than that one alone.
        long above = ONES * ('\n' + 1);
        while (at + 32 <= to) {
            long low = (word(bytes, at) - above)
                    | (word(bytes, at + 8) - above)
                    | (word(bytes, at + 16) - above)
                    | (word(bytes, at + 24) - above);
            int found = (low & HIGH_BITS) == 0 ? -1 : indexOf(bytes, at, at + 32, '\n');
            if (found >= 0) {
                return found;
            }
            at += 32;
        }
        return indexOf(bytes, at, to, '\n');
    }

    /** A word whose lowest set bit lies in the first byte that equals the wanted one; zero if none does. */
    private static long matches(long word, char wanted) {
        long difference = word ^ (ONES * wanted);
        return (difference - ONES) & ~difference & HIGH_BITS;
    }

    /** The first place of an ASCII character, or -1. */
    public static int indexOf(byte[] bytes, int from, int to, char wanted) {
        int at = from;
        for (; at + 8 <= to; at += 8) {
            long found = matches(word(bytes, at), wanted);
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        for (; at < to; at++) {
            if (bytes[at] == wanted) {
                return at;
            }
        }
        return -1;
    }

    /** The first place of either character, or -1. */
    public static int indexOfEither(byte[] bytes, int from, int to, char one, char other) {
        int at = from;
        for (; at + 8 <= to; at += 8) {
            long word = word(bytes, at);
            long found = matches(word, one) | matches(word, other);
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        for (; at < to; at++) {
            if (bytes[at] == one || bytes[at] == other) {
                return at;
            }
        }
        return -1;
    }

    /** The first place of some ASCII text, or -1. */
    public static int indexOf(byte[] bytes, int from, int to, byte[] wanted) {
        int at = indexOf(bytes, from, to, (char) wanted[0]);
        while (at >= 0 && !startsWith(bytes, at, to, wanted)) {
            at = indexOf(bytes, at + 1, to, (char) wanted[0]);
        }
        return at;
    }

    public static boolean startsWith(byte[] bytes, int from, int to, byte[] prefix) {
        return to - from >= prefix.length && same(bytes, from, prefix, 0, prefix.length);
    }

    public static boolean equal(byte[] bytes, int from, int to, byte[] text) {
        return to - from == text.length && same(bytes, from, text, 0, text.length);
    }

    /** Compares two ranges. On a key or an address, {@code Arrays.equals} spends most of its time setting out. */
    public static boolean same(byte[] a, int aFrom, byte[] b, int bFrom, int length) {
        if (length < 8) {
            for (int i = 0; i < length; i++) {
                if (a[aFrom + i] != b[bFrom + i]) {
                    return false;
                }
            }
            return true;
        }
        int last = length - 8;
        if (word(a, aFrom + last) != word(b, bFrom + last)) {
            return false;
        }
        for (int i = 0; i < last; i += 8) {
            if (word(a, aFrom + i) != word(b, bFrom + i)) {
                return false;
            }
        }
        return true;
    }

    public static int count(byte[] bytes, int from, int to, char wanted) {
        int count = 0;
        for (int at = indexOf(bytes, from, to, wanted); at >= 0; at = indexOf(bytes, at + 1, to, wanted)) {
            count++;
        }
        return count;
    }

    public static boolean isAscii(byte[] bytes, int from, int to) {
        long seen = 0;
        int at = from;
        for (; at < to - 31; at += 32) {
            seen |= word(bytes, at) | word(bytes, at + 8) | word(bytes, at + 16) | word(bytes, at + 24);
        }
        for (; at < to; at++) {
            seen |= bytes[at];
        }
        return (seen & HIGH_BITS) == 0;
    }

    public static boolean isSpace(byte b) {
        return b <= ' ' && (b == ' ' || b == '\t' || b == '\r' || b == '\n');
    }

    public static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    /** The first place from {@code from} that is not white space. */
    public static int skipSpace(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    /** The end of the range without its trailing white space. */
    public static int trimEnd(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && isSpace(bytes[end - 1])) {
            end--;
        }
        return end;
    }

    public static int skipDigits(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isDigit(bytes[at])) {
            at++;
        }
        return at;
    }

    /** The number that 1 to 18 digits spell, or -1 if the range holds anything else. */
    public static long digits(byte[] bytes, int from, int to) {
        if (to <= from || to - from > 18) {
            return -1;
        }
        long number = 0;
        for (int at = from; at < to; at++) {
            if (!isDigit(bytes[at])) {
                return -1;
            }
            number = number * 10 + (bytes[at] - '0');
        }
        return number;
    }
}
