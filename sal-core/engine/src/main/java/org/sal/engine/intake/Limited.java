package org.sal.engine.intake;

import java.io.IOException;
import java.io.InputStream;

/** A stream that throws {@link TooLarge} once it has given more than it may. Closing leaves the other stream open. */
public final class Limited extends InputStream {
    private final InputStream in;
    private final String what;
    private final long mostBytes;
    private long bytes;

    public Limited(InputStream in, String what, long mostBytes) {
        this.in = in;
        this.what = what;
        this.mostBytes = mostBytes;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        bytes += Math.max(0, count);
        if (bytes > mostBytes) {
            throw new TooLarge(what, mostBytes);
        }
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
