package org.sal.engine.intake;

import java.io.ByteArrayOutputStream;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.sal.engine.Amounts;

/** Cuts a stream into syslog messages: each either follows its length or ends its line (RFC 6587). */
public final class SyslogFrames {
    private static final int MOST_DIGITS = 9;

    private final int mostBytes;
    private final BiConsumer<byte[], @Nullable String> messages;
    private ByteArrayOutputStream message = new ByteArrayOutputStream();
    private State state = State.BETWEEN;
    private int length;
    private int missing;
    private boolean tooLong;
    private boolean usesLines;

    private enum State {
        BETWEEN,
        DIGITS,
        AFTER_DIGITS,
        COUNTED,
        LINE
    }

    /** Each message goes to {@code messages}, with the reason if it is not whole. */
    public SyslogFrames(int mostBytes, BiConsumer<byte[], @Nullable String> messages) {
        this.mostBytes = mostBytes;
        this.messages = messages;
    }

    public void add(byte[] bytes, int count) {
        for (int at = 0; at < count; ) {
            at = switch (state) {
                case BETWEEN -> start(bytes[at], at);
                case DIGITS -> digit(bytes, at);
                case AFTER_DIGITS -> chooseFraming(bytes[at], at);
                case COUNTED -> counted(bytes, at, count);
                case LINE -> line(bytes, at, count);
            };
        }
    }

    private int start(byte first, int at) {
        if (first == '\n' || first == '\r' || first == 0) {
            return at + 1;
        }
        length = 0;
        state = first >= '1' && first <= '9' ? State.DIGITS : State.LINE;
        return at;
    }

    private int digit(byte[] bytes, int at) {
        if (bytes[at] == ' ') {
            state = State.AFTER_DIGITS;
        } else if (bytes[at] >= '0' && bytes[at] <= '9' && message.size() < MOST_DIGITS) {
            length = 10 * length + bytes[at] - '0';
        } else {
            state = State.LINE;
            return at;
        }
        keep(bytes, at, at + 1);
        return at + 1;
    }

    /** Among lines, one that starts with a number must not swallow the next. */
    private int chooseFraming(byte next, int at) {
        if (usesLines && next != '<') {
            state = State.LINE;
        } else {
            state = State.COUNTED;
            missing = length;
            message.reset();
        }
        return at;
    }

    private int counted(byte[] bytes, int from, int to) {
        int count = Math.min(missing, to - from);
        keep(bytes, from, from + count);
        missing -= count;
        if (missing == 0) {
            deliver(null);
        }
        return from + count;
    }

    private int line(byte[] bytes, int from, int to) {
        usesLines = true;
        int end = from;
        while (end < to && bytes[end] != '\n' && bytes[end] != 0) {
            end++;
        }
        keep(bytes, from, end);
        if (end < to) {
            deliver(null);
        }
        return end;
    }

    private void keep(byte[] bytes, int from, int to) {
        int room = mostBytes - message.size();
        tooLong |= to - from > room;
        message.write(bytes, from, Math.min(to - from, room));
    }

    /** A sender that closes in good order may leave out its last line's end. */
    public void end(boolean orderly) {
        if (state != State.BETWEEN) {
            deliver(orderly && state != State.COUNTED ? null : "the connection ended inside this message");
        }
    }

    private void deliver(@Nullable String fault) {
        messages.accept(
                message.toByteArray(),
                tooLong ? "the message is longer than " + Amounts.size(mostBytes) + ", which is the limit" : fault);
        if (message.size() > 1 << 14) {
            message = new ByteArrayOutputStream();
        }
        message.reset();
        tooLong = false;
        state = State.BETWEEN;
    }
}
