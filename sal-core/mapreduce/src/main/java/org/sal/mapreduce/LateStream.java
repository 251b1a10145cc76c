package org.sal.mapreduce;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * A file of the cluster, opened at the first read. A reader passes over an input that gives an {@link IOException}, so a
 * failure that another attempt may not meet is thrown unchecked, and fails the task.
 */
final class LateStream extends InputStream {
    /** Opens the file. */
    interface Opener {
        InputStream open() throws IOException;
    }

    private final Opener opener;
    private @Nullable InputStream in;

    LateStream(Opener opener) {
        this.opener = opener;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
        try {
            if (in == null) {
                in = opener.open();
            }
            return in.read(bytes, from, length);
        } catch (FileNotFoundException | AccessControlException lasting) {
            throw new IOException(HadoopCalls.firstLine(lasting), lasting);
        } catch (IOException passing) {
            throw new UncheckedIOException(passing);
        }
    }

    @Override
    public void close() throws IOException {
        if (in != null) {
            in.close();
        }
    }
}
