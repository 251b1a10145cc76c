package org.sal.formats.bytes;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.sal.api.SalException;

/** Tells zip and tar archives from other inputs, without loading what reads them. */
public final class Archives {
    static final int HEAD_BYTES = 512;

    private static final int TAR_MAGIC_OFFSET = 257;

    /** More than a block of any compression that we undo. */
    private static final int MOST_PACKED_HEAD = 4 << 20;

    private Archives() {}

    /** Whether a stream, compressed or not, is one. It must support marks, and is left where it was. */
    public static boolean isOne(InputStream in) throws IOException {
        in.mark(MOST_PACKED_HEAD);
        try (Decompressed unpacked = new Decompressed(CloseShieldInputStream.wrap(in))) {
            return startsAsOne(unpacked.readNBytes(HEAD_BYTES));
        } catch (SalException toldWhenItIsRead) {
            return false;
        } finally {
            in.reset();
            // Else a buffer would grow to keep all that is read next.
            in.mark(0);
        }
    }

    public static boolean startsAsOne(byte[] head) {
        return isZip(head)
                || (head.length >= HEAD_BYTES
                        && Bytes.startsWith(head, TAR_MAGIC_OFFSET, head.length, Bytes.of("ustar"))
                        && head[TAR_MAGIC_OFFSET - 1] == 0);
    }

    static boolean isZip(byte[] head) {
        return head.length >= 4
                && head[0] == 'P'
                && head[1] == 'K'
                && (head[2] == 3 || head[2] == 5 || head[2] == 7)
                && head[3] == head[2] + 1;
    }
}
