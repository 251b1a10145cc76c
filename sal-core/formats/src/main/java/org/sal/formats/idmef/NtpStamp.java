package org.sal.formats.idmef;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.api.Times;

/** IDMEF's time stamp, {@code 0xbc71e980.0x80000000}: seconds since 1900, and their fraction. */
public final class NtpStamp {
    /** NTP's way to say that the time is not known. */
    static final String UNKNOWN = "0x00000000.0x00000000";

    private static final Pattern STAMP = Pattern.compile("0[xX](\\p{XDigit}{1,8})\\.0[xX](\\p{XDigit}{1,8})");
    private static final long SECONDS_BEFORE_1970 = 2_208_988_800L;
    private static final long ERA = 1L << 32;

    private NtpStamp() {}

    /** The time, or {@link Times#NONE}. The counter wraps in 2036, so stamps mean 1968 to 2104 (RFC 4765, 6.4). */
    static long read(String stamp) {
        Matcher parts = STAMP.matcher(stamp);
        if (!parts.matches()) {
            return Times.NONE;
        }
        long seconds = Long.parseLong(parts.group(1), 16);
        long fraction = Long.parseLong(parts.group(2), 16);
        if (seconds == 0 && fraction == 0) {
            return Times.NONE;
        }
        return (seconds + (seconds < ERA / 2 ? ERA : 0) - SECONDS_BEFORE_1970) * Times.SECOND
                + (fraction * Times.SECOND + ERA / 2) / ERA;
    }

    public static String write(long micros) {
        long seconds = Math.floorDiv(micros, Times.SECOND) + SECONDS_BEFORE_1970;
        long fraction = Math.floorMod(micros, Times.SECOND) * ERA / Times.SECOND;
        return "0x" + HexFormat.of().toHexDigits((int) seconds) + ".0x"
                + HexFormat.of().toHexDigits((int) fraction);
    }
}
