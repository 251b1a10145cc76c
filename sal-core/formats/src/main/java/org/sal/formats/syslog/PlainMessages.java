package org.sal.formats.syslog;

import java.util.IdentityHashMap;
import java.util.List;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.pattern.LinePattern;
import org.sal.formats.pattern.PatternMatcher;
import org.sal.formats.product.Mapper;

/** A program's message in words. It is always kept whole; those of sshd, sudo, su and PAM also give their parties. */
public final class PlainMessages {
    private static final byte[] REPEATED = Bytes.of("message repeated ");
    private static final byte[] TIMES = Bytes.of(" times: [");
    private static final byte[] PAM = Bytes.of("pam_");
    private static final byte[] MORE_FAILURES = Bytes.of("PAM ");

    private final Mapper to;
    private final Cell message;
    private final Cell repeated;
    private final IdentityHashMap<List<LinePattern>, PatternMatcher> matchers = new IdentityHashMap<>();

    public PlainMessages(Mapper to) {
        this.to = to;
        message = to.draft.given("message");
        repeated = to.draft.given("repeated");
    }

    /** Where the message starts in rsyslog's {@code message repeated 4 times: [ ...]}; else -1. */
    public static int startOfRepeated(byte[] b, int from, int end) {
        if (!Bytes.startsWith(b, from, end, REPEATED) || b[end - 1] != ']') {
            return -1;
        }
        int count = Bytes.skipDigits(b, from + REPEATED.length, end);
        return Bytes.digits(b, from + REPEATED.length, count) >= 0 && Bytes.startsWith(b, count, end, TIMES)
                ? Bytes.skipSpace(b, count + TIMES.length, end)
                : -1;
    }

    /** For a message in which {@link #startOfRepeated} has found another. */
    public void addRepeats(byte[] b, int from, int end) {
        repeated.addNumberOrText(b, from + REPEATED.length, Bytes.skipDigits(b, from + REPEATED.length, end));
    }

    public void read(String program, byte[] b, int from, int end) {
        to.setAlert(false);
        // Old systems name the module in the tag, as in sshd(pam_unix).
        if (Bytes.startsWith(b, from, end, PAM)
                || Bytes.startsWith(b, from, end, MORE_FAILURES)
                || program.contains("(pam_")) {
            read(LoginPatterns.PAM, b, from, end);
        } else {
            switch (program.substring(program.lastIndexOf('/') + 1)) {
                case "sshd", "sshd-session", "sshd-auth" -> read(LoginPatterns.SSHD, b, from, end);
                case "sudo", "sudo-rs" -> read(LoginPatterns.SUDO, b, from, end);
                case "su" -> read(LoginPatterns.SU, b, from, end);
                default -> {}
            }
        }
        message.setText(b, from, end);
    }

    private void read(List<LinePattern> patterns, byte[] b, int from, int end) {
        matchers.computeIfAbsent(patterns, unseen -> new PatternMatcher(to, patterns))
                .readStart(b, from, end);
    }
}
