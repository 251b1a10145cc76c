package org.sal.formats.time;

import org.sal.api.Times;
import org.sal.formats.bytes.Bytes;

/**
 * Reads {@code 2026-03-09T14:07:58.25+01:00} straight from bytes, for one thread. Its plain twin is {@link
 * SpelledTime}, which also takes the rarer spellings.
 *
 * <p>A time and its {@link #style()} give back the very text, so a store can keep a custom field's times as numbers.
 */
public final class IsoTime {
    /** The style of text that {@link #write} cannot give back. */
    public static final int NO_STYLE = -1;

    private static final int ZULU = 0;
    private static final int COMPACT = 1;
    private static final int COLON = 2;
    private static final int QUARTERS_BIAS = 128;

    private final WallClock clock = new WallClock();
    private long lastFirstWord;
    private long lastSecondWord;
    private long lastMinute = Times.NONE;
    private int style;

    // How the last time went on after its seconds, if it had a style and a fraction.
    private int lastLength;
    private int lastDigits;
    private long lastZone;
    private long lastOffset;

    /** A quick test that most other text fails. */
    public static boolean looksLikeOne(byte[] b, int from, int to) {
        return to - from >= 20 && b[from + 10] == 'T' && b[from + 13] == ':';
    }

    /** The time in microseconds, or {@link Times#NONE} unless the text has seconds and a zone. */
    public long read(byte[] b, int from, int to) {
        long micros = to - from == lastLength && lastLength > 0 ? readLikeLast(b, from, to) : Times.NONE;
        return micros != Times.NONE ? micros : readWhole(b, from, to);
    }

    /** Most times differ from the last only in the digits of their seconds. */
    private long readLikeLast(byte[] b, int from, int to) {
        long seconds = Bytes.word(b, from + 12) >>> 32;
        long fraction = Bytes.wordOrRest(b, from + 20);
        long second = Bytes.numberIn(seconds >>> 8, 2);
        boolean alike = Bytes.word(b, from) == lastFirstWord
                && Bytes.word(b, from + 8) == lastSecondWord
                && (seconds & 0xFF0000FFL) == ('.' << 24 | ':')
                && Bytes.leadingDigits(seconds >>> 8) == 2
                && second < 60
                && Bytes.leadingDigits(fraction) == lastDigits
                && zoneOf(b, to) == lastZone;
        return alike
                ? lastMinute + second * Times.SECOND + WallClock.fraction(fraction, lastDigits) - lastOffset
                : Times.NONE;
    }

    private long zoneOf(byte[] b, int to) {
        return Bytes.word(b, to - Long.BYTES) >>> (Long.SIZE - Byte.SIZE * (lastLength - 20 - lastDigits));
    }

    private long readWhole(byte[] b, int from, int to) {
        lastLength = 0;
        if (!looksLikeOne(b, from, to) || b[from + 16] != ':') {
            return Times.NONE;
        }
        if (Bytes.word(b, from) != lastFirstWord || Bytes.word(b, from + 8) != lastSecondWord) {
            readMinute(b, from);
        }
        int second = WallClock.twoDigits(b, from + 17);
        if (lastMinute == Times.NONE || second < 0 || second > 60) {
            return Times.NONE;
        }
        long wall = lastMinute + second * Times.SECOND;
        int zone = b[from + 19] == '.' ? Bytes.skipDigits(b, from + 20, to) : from + 19;
        int digits = Math.max(zone - from - 20, 0);
        if (zone == from + 20 || digits > 9) {
            return Times.NONE;
        }
        wall += WallClock.fraction(b, zone - digits, zone);
        int form = ZULU;
        int minutes = 0;
        if (to - zone != 1 || b[zone] != 'Z') {
            form = to - zone == 6 && b[zone + 3] == ':' ? COLON : COMPACT;
            if ((form == COMPACT && to - zone != 5) || (b[zone] != '+' && b[zone] != '-')) {
                return Times.NONE;
            }
            int zoneHours = WallClock.twoDigits(b, zone + 1);
            int zoneMinutes = WallClock.twoDigits(b, to - 2);
            if (zoneHours < 0 || zoneHours > 17 || zoneMinutes < 0 || zoneMinutes > 59) {
                return Times.NONE;
            }
            minutes = (zoneHours * 60 + zoneMinutes) * (b[zone] == '-' ? -1 : 1);
        }
        boolean exact = digits <= 6 && second < 60 && minutes % 15 == 0 && (minutes != 0 || b[zone] != '-');
        style = exact ? (minutes / 15 + QUARTERS_BIAS) << 5 | form << 3 | digits : NO_STYLE;
        if (exact && digits > 0) {
            lastLength = to - from;
            lastDigits = digits;
            lastZone = zoneOf(b, to);
            lastOffset = minutes * Times.MINUTE;
        }
        return wall - minutes * Times.MINUTE;
    }

    private void readMinute(byte[] b, int from) {
        lastFirstWord = Bytes.word(b, from);
        lastSecondWord = Bytes.word(b, from + 8);
        lastMinute = b[from + 4] != '-' || b[from + 7] != '-'
                ? Times.NONE
                : clock.micros(
                        Bytes.digits(b, from, from + 4),
                        WallClock.twoDigits(b, from + 5),
                        WallClock.twoDigits(b, from + 8),
                        WallClock.twoDigits(b, from + 11),
                        WallClock.twoDigits(b, from + 14),
                        0);
    }

    /** How the last time was spelt, in 13 bits, or {@link #NO_STYLE}. */
    public int style() {
        return style;
    }

    public static String write(long micros, int style) {
        int minutes = ((style >> 5) - QUARTERS_BIAS) * 15;
        int form = (style >> 3) & 3;
        int digits = style & 7;
        StringBuilder text =
                new StringBuilder(Times.iso(micros + minutes * Times.MINUTE).substring(0, 19));
        if (digits > 0) {
            text.append('.').append(Long.toString(Times.SECOND + Math.floorMod(micros, Times.SECOND)), 1, 1 + digits);
        }
        if (form == ZULU) {
            return text.append('Z').toString();
        }
        String zone = Integer.toString(10_000 + Math.abs(minutes) / 60 * 100 + Math.abs(minutes) % 60);
        return text.append(minutes < 0 ? '-' : '+')
                .append(zone, 1, 3)
                .append(form == COLON ? ":" : "")
                .append(zone, 3, 5)
                .toString();
    }
}
