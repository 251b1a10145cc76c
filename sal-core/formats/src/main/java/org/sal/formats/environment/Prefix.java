package org.sal.formats.environment;

import static java.nio.charset.StandardCharsets.UTF_8;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The leading bits of an address. IPv4 lies where IPv6 maps it, so its lengths start at 96. */
public record Prefix(long high, long low, int length) implements Serializable, Comparable<Prefix> {
    static final int IPV4_START = 96;
    static final int WHOLE = 128;
    private static final long IPV4_MAPPED = 0xFFFFL << 32;
    private static final Pattern RANGE = Pattern.compile("([^/]+)(?:/([0-9]{1,3}))?");

    /** Null unless the text is one address. */
    public static @Nullable Prefix ofAddress(String text) {
        if (text.indexOf(':') < 0) {
            byte[] bytes = text.getBytes(UTF_8);
            long bits = ipv4(bytes, 0, bytes.length);
            return bits < 0 ? null : new Prefix(0, IPV4_MAPPED | bits, WHOLE);
        }
        IPAddress address = new IPAddressString(text).getAddress();
        if (address == null || !address.isIPv6() || address.isMultiple() || address.isPrefixed()) {
            return null;
        }
        ByteBuffer bytes = ByteBuffer.wrap(address.getBytes());
        return new Prefix(bytes.getLong(), bytes.getLong(), WHOLE);
    }

    /** Null unless the text is a CIDR range or one address. */
    public static @Nullable Prefix ofRange(String text) {
        Matcher range = RANGE.matcher(text);
        Prefix address = range.matches() ? ofAddress(range.group(1)) : null;
        if (address == null || range.group(2) == null) {
            return address;
        }
        int length = Integer.parseInt(range.group(2)) + (text.contains(":") ? 0 : IPV4_START);
        return length > WHOLE ? null : address.cutTo(length);
    }

    /** Whether the text is an address in this range. */
    public boolean holds(String text) {
        Prefix address = ofAddress(text);
        return address != null && address.cutTo(length).equals(this);
    }

    public boolean holdsIpv4(long bits) {
        return high == 0 && ((IPV4_MAPPED | bits) & mask(length - Long.SIZE)) == low;
    }

    @Override
    public int compareTo(Prefix other) {
        return Arrays.compareUnsigned(new long[] {high, low, length}, new long[] {other.high, other.low, other.length});
    }

    Prefix cutTo(int bits) {
        return new Prefix(high & mask(bits), low & mask(bits - Long.SIZE), bits);
    }

    boolean isIpv4() {
        return high == 0 && low >>> 32 == 0xFFFF;
    }

    private static long mask(int bits) {
        return bits <= 0 ? 0 : bits >= Long.SIZE ? -1 : -1L << (Long.SIZE - bits);
    }

    /** The 32 bits, or -1. The library is slower, and also takes shorthands such as 10.1 and octal, which here are mistakes. */
    public static long ipv4(byte[] text, int from, int to) {
        long bits = 0;
        int dots = 0;
        int part = -1;
        for (int at = from; at < to; at++) {
            byte c = text[at];
            if (c == '.' && part >= 0) {
                bits = bits << 8 | part;
                part = -1;
                dots++;
            } else if (c >= '0' && c <= '9' && part != 0) {
                part = Math.max(part, 0) * 10 + c - '0';
                if (part > 255) {
                    return -1;
                }
            } else {
                return -1;
            }
        }
        return dots == 3 && part >= 0 ? bits << 8 | part : -1;
    }
}
