package org.sal.formats.product;

import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;

/** Takes IP addresses from fields that may also hold a host's name or a placeholder. */
final class Addresses {
    private static final byte[] MAPPED = Bytes.of("::ffff:");
    private static final int LONGEST = 64;

    private Addresses() {}

    /** Also takes {@code 192.0.2.1:80} and {@code [2001:db8::1]:80}. A bare IPv6 address never has a port. */
    static void take(Mapper to, Cell address, Cell port, Cell value) {
        if (value.kind() != Cell.Kind.TEXT || value.to() - value.from() > LONGEST) {
            return;
        }
        byte[] b = value.bytes();
        int from = Bytes.skipSpace(b, value.from(), value.to());
        int end = Bytes.trimEnd(b, from, value.to());
        int start = Bytes.startsWith(b, from, end, MAPPED) ? from + MAPPED.length : from;
        int stop = endOfIpv4(b, start, end);
        int rest = stop;
        if (stop < 0) {
            boolean bracketed = from < end && b[from] == '[';
            start = bracketed ? from + 1 : from;
            stop = bracketed ? Bytes.indexOf(b, from, end, ']') : end;
            rest = bracketed ? stop + 1 : end;
            if (stop < 0 || !isIpv6(b, start, stop)) {
                return;
            }
        }
        long number = rest < end && b[rest] == ':' ? Bytes.digits(b, rest + 1, end) : -1;
        if (rest < end && (number < 0 || number > 65_535)) {
            return;
        }
        address.setText(b, start, stop);
        to.shortenIpv6(address);
        if (number < 0 || !port.isPresent()) {
            value.clear();
            if (number >= 0) {
                port.setNumber(Cell.Kind.WHOLE, number);
            }
        }
    }

    private static int endOfIpv4(byte[] b, int from, int to) {
        int at = from;
        for (int part = 0; part < 4; part++) {
            int end = Bytes.skipDigits(b, at, to);
            if (end == at
                    || end - at > 3
                    || Bytes.digits(b, at, end) > 255
                    || (part < 3 && (end == to || b[end] != '.'))) {
                return -1;
            }
            at = end + 1;
        }
        return at - 1;
    }

    /** By its shape alone. A MAC address and a time of day have neither seven colons nor two in a row. */
    private static boolean isIpv6(byte[] b, int from, int to) {
        int colons = 0;
        boolean gap = false;
        for (int at = from; at < to && b[at] != '%'; at++) {
            if (b[at] == ':') {
                colons++;
                gap |= at > from && b[at - 1] == ':';
            } else if (b[at] != '.' && Character.digit(b[at], 16) < 0) {
                return false;
            }
        }
        return gap || colons == 7;
    }
}
