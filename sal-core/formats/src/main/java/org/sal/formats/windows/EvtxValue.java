package org.sal.formats.windows;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** A typed value in an EVTX block, written as Windows writes it in XML. */
record EvtxValue(int type, int from, int to) {
    private static final int NULL = 0x00;
    private static final int UTF_16 = 0x01;
    private static final int ANSI = 0x02;
    private static final int INT_8 = 0x03;
    private static final int UINT_8 = 0x04;
    private static final int INT_16 = 0x05;
    private static final int UINT_16 = 0x06;
    private static final int INT_32 = 0x07;
    private static final int UINT_32 = 0x08;
    private static final int INT_64 = 0x09;
    private static final int UINT_64 = 0x0A;
    private static final int FLOAT = 0x0B;
    private static final int DOUBLE = 0x0C;
    private static final int BOOLEAN = 0x0D;
    private static final int GUID = 0x0F;
    private static final int SIZE = 0x10;
    private static final int FILE_TIME = 0x11;
    private static final int SYSTEM_TIME = 0x12;
    private static final int SID = 0x13;
    private static final int HEX_32 = 0x14;
    private static final int HEX_64 = 0x15;
    private static final int XML = 0x21;
    private static final int ARRAY = 0x80;
    private static final long SECONDS_FROM_1601_TO_1970 = 11_644_473_600L;
    private static final long TICKS_PER_SECOND = 10_000_000;
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    boolean isXml() {
        return type == XML;
    }

    boolean isArray() {
        return (type & ARRAY) != 0;
    }

    /** An array's items, or this value alone. */
    List<EvtxValue> items(byte[] block) {
        if (!isArray()) {
            return List.of(this);
        }
        List<EvtxValue> items = new ArrayList<>();
        for (int at = from, end; at < to; at = end) {
            end = Math.min(to, endOfItem(block, at));
            items.add(new EvtxValue(type & ~ARRAY, at, end));
        }
        return items;
    }

    private int endOfItem(byte[] block, int at) {
        return switch (type & ~ARRAY) {
            case UTF_16 -> afterZero(block, at, 2);
            case ANSI -> afterZero(block, at, 1);
            case INT_8, UINT_8 -> at + 1;
            case INT_16, UINT_16 -> at + 2;
            case INT_32, UINT_32, FLOAT, BOOLEAN, HEX_32 -> at + 4;
            case INT_64, UINT_64, DOUBLE, FILE_TIME, HEX_64, SIZE -> at + 8;
            case GUID, SYSTEM_TIME -> at + 16;
            case SID -> at + 8 + 4 * (block[at + 1] & 0xFF);
            default -> to;
        };
    }

    private int afterZero(byte[] block, int start, int width) {
        int at = start;
        while (at + width <= to && (block[at] != 0 || block[at + width - 1] != 0)) {
            at += width;
        }
        return at + width;
    }

    void write(byte[] block, StringBuilder out) {
        if (from == to || type == NULL) {
            return;
        }
        ByteBuffer in = ByteBuffer.wrap(block, from, to - from).order(ByteOrder.LITTLE_ENDIAN);
        switch (type) {
            case UTF_16 -> escape(new String(block, from, (to - from) & ~1, StandardCharsets.UTF_16LE), out);
            case ANSI -> escape(new String(block, from, to - from, WINDOWS_1252), out);
            case INT_8 -> out.append(in.get());
            case UINT_8 -> out.append(in.get() & 0xFF);
            case INT_16 -> out.append(in.getShort());
            case UINT_16 -> out.append((int) in.getChar());
            case INT_32 -> out.append(in.getInt());
            case UINT_32 -> out.append(Integer.toUnsignedLong(in.getInt()));
            case INT_64 -> out.append(in.getLong());
            case UINT_64 -> out.append(Long.toUnsignedString(in.getLong()));
            case FLOAT -> out.append(in.getFloat());
            case DOUBLE -> out.append(in.getDouble());
            case BOOLEAN -> out.append((in.remaining() < 4 ? in.get() : in.getInt()) != 0);
            case GUID -> writeGuid(in, block, out);
            case SIZE, HEX_32, HEX_64 ->
                out.append("0x")
                        .append(in.remaining() < 8 ? Integer.toHexString(in.getInt()) : Long.toHexString(in.getLong()));
            case FILE_TIME -> out.append(fileTime(in.getLong()));
            case SYSTEM_TIME -> out.append(systemTime(in, block));
            case SID -> writeSid(in, out);
            default -> out.append(HEX.formatHex(block, from, to));
        }
    }

    private void writeGuid(ByteBuffer in, byte[] block, StringBuilder out) {
        out.append('{').append(HEX.toHexDigits(in.getInt())).append('-').append(HEX.toHexDigits(in.getShort()));
        out.append('-').append(HEX.toHexDigits(in.getShort())).append('-');
        out.append(HEX.formatHex(block, from + 8, from + 10)).append('-');
        out.append(HEX.formatHex(block, from + 10, from + 16)).append('}');
    }

    private static Instant fileTime(long ticks) {
        return Instant.ofEpochSecond(
                Long.divideUnsigned(ticks, TICKS_PER_SECOND) - SECONDS_FROM_1601_TO_1970,
                100 * Long.remainderUnsigned(ticks, TICKS_PER_SECOND));
    }

    private String systemTime(ByteBuffer in, byte[] block) {
        int year = in.getChar();
        int month = in.getChar();
        int dayOfWeekAndMonth = in.getInt();
        try {
            return LocalDateTime.of(year, month, dayOfWeekAndMonth >>> 16, in.getChar(), in.getChar(), in.getChar())
                    .toInstant(ZoneOffset.UTC)
                    .plusMillis(in.getChar())
                    .toString();
        } catch (DateTimeException unset) {
            return HEX.formatHex(block, from, to);
        }
    }

    private static void writeSid(ByteBuffer in, StringBuilder out) {
        long head = Long.reverseBytes(in.getLong());
        out.append("S-").append(head >>> 56).append('-').append(head & 0xFFFF_FFFF_FFFFL);
        for (long parts = head >>> 48 & 0xFF; parts > 0; parts--) {
            out.append('-').append(Integer.toUnsignedLong(in.getInt()));
        }
    }

    /** Leaves out the zeros that end a string. */
    static StringBuilder escape(String text, StringBuilder out) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == 0) {
            end--;
        }
        int plain = 0;
        for (int at = 0; at < end; at++) {
            char c = text.charAt(at);
            if (c < ' ' || c == '&' || c == '<' || c == '"') {
                out.append(text, plain, at)
                        .append(c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '"' ? "&quot;" : "&#" + (int) c + ";");
                plain = at + 1;
            }
        }
        return plain == 0 && end == text.length() ? out.append(text) : out.append(text, plain, end);
    }
}
