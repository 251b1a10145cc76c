package org.sal.modules.common.detection;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A range of addresses, or one address. IPv4 lies where IPv6 maps it, so its lengths start at 96. */
public record Network(long high, long low, int length) {
    public static final int WHOLE = 128;

    private static final int IPV4_START = 96;
    private static final long IPV4_MAPPED = 0xFFFFL << 32;
    private static final Pattern IPV6 = Pattern.compile("[0-9a-fA-F]{0,4}(:[0-9a-fA-F]{0,4}){2,8}(\\.[0-9]{1,3}){0,3}");

    /** Null unless the text is one address. */
    public static @Nullable Network ofAddress(String text) {
        if (text.indexOf(':') < 0) {
            long bits = ipv4(text);
            return bits < 0 ? null : new Network(0, IPV4_MAPPED | bits, WHOLE);
        }
        if (!IPV6.matcher(text).matches()) {
            return null;
        }
        try {
            // In brackets, the JDK takes only a literal and never asks a name server.
            ByteBuffer bytes =
                    ByteBuffer.wrap(InetAddress.getByName("[" + text + "]").getAddress());
            return bytes.remaining() == Integer.BYTES
                    ? new Network(0, IPV4_MAPPED | Integer.toUnsignedLong(bytes.getInt()), WHOLE)
                    : new Network(bytes.getLong(), bytes.getLong(), WHOLE);
        } catch (UnknownHostException malformed) {
            return null;
        }
    }

    /** Null unless the text is a CIDR range or one address. */
    public static @Nullable Network of(String text) {
        int slash = text.indexOf('/');
        if (slash < 0) {
            return ofAddress(text);
        }
        Network address = ofAddress(text.substring(0, slash));
        String digits = text.substring(slash + 1);
        if (address == null || !digits.matches("[0-9]{1,3}")) {
            return null;
        }
        int length = Integer.parseInt(digits) + (text.contains(":") ? 0 : IPV4_START);
        return length > WHOLE ? null : address.cutTo(length);
    }

    public Network cutTo(int bits) {
        return new Network(high & mask(bits), low & mask(bits - Long.SIZE), bits);
    }

    public boolean holds(Network address) {
        return isIpv4() == address.isIpv4() && address.cutTo(length).equals(this);
    }

    private boolean isIpv4() {
        return high == 0 && low >>> 32 == 0xFFFF;
    }

    private static long mask(int bits) {
        return bits <= 0 ? 0 : bits >= Long.SIZE ? -1 : -1L << (Long.SIZE - bits);
    }

    /** Some lists pad each part to three digits. */
    private static long ipv4(String text) {
        long bits = 0;
        int parts = 0;
        for (int from = 0; from <= text.length(); parts++) {
            int to = from;
            int part = 0;
            for (; to < text.length() && to < from + 3 && text.charAt(to) >= '0' && text.charAt(to) <= '9'; to++) {
                part = part * 10 + text.charAt(to) - '0';
            }
            if (to == from || part > 255 || (to < text.length() && text.charAt(to) != '.')) {
                return -1;
            }
            bits = bits << 8 | part;
            from = to + 1;
        }
        return parts == 4 ? bits : -1;
    }
}
