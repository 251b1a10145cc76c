package org.sal.formats.bytes;

import com.github.luben.zstd.ZstdInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;

/**
 * An input's bytes, unpacked if its first bytes say gzip, zstd or bzip2. Where it is cut off or damaged it ends early, having
 * given all that came before, and {@link #damage()} says why.
 */
public final class Decompressed extends InputStream {
    private static final int MOST_LAYERS = 3;
    private static final int BUFFER = 1 << 16;
    private static final Map<String, String> OTHER_PACKERS =
            Map.of("fd377a585a00", "xz", "377abcaf271c", "7z", "04224d18", "lz4");

    private InputStream in;
    private @Nullable String packing;
    private @Nullable String damage;

    /** Throws a {@link SalException} for a packing that we cannot undo. */
    public Decompressed(InputStream raw) {
        in = raw;
        try {
            for (int layer = 0; unwrap(); layer++) {
                if (layer == MOST_LAYERS) {
                    throw new SalException(
                            "it is compressed more than " + MOST_LAYERS + " times over; unpack it first.");
                }
            }
        } catch (IOException broken) {
            noteDamage(broken);
        }
    }

    private boolean unwrap() throws IOException {
        PushbackInputStream peekable = new PushbackInputStream(in, 6) {
            // GZIPInputStream looks for a further member only while bytes are available, which a pipe may deny.
            @Override
            public int available() {
                return 1;
            }
        };
        byte[] start = peekable.readNBytes(6);
        peekable.unread(start);
        in = peekable;
        String magic = HexFormat.of().formatHex(start);
        if (magic.startsWith("1f8b")) {
            packing = "gzip";
            in = new GZIPInputStream(peekable, BUFFER);
            return true;
        }
        if (magic.startsWith("28b52ffd") || magic.startsWith("502a4d18")) {
            packing = "zstd";
            in = new ZstdInputStream(peekable);
            return true;
        }
        if (magic.startsWith("425a68") && magic.endsWith("3141")) {
            packing = "bzip2";
            in = Bzip2.unpack(peekable);
            return true;
        }
        OTHER_PACKERS.forEach((signature, packer) -> {
            if (magic.startsWith(signature)) {
                throw new SalException("it is a " + packer + " file; unpack it first, or use gzip or zstd.");
            }
        });
        return false;
    }

    /** Apart, so that other inputs do not load the library. */
    private static final class Bzip2 {
        static InputStream unpack(InputStream packed) throws IOException {
            return new org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream(
                    new java.io.BufferedInputStream(packed), true);
        }
    }

    private void noteDamage(IOException cause) {
        boolean cutOff = cause instanceof EOFException
                || String.valueOf(cause.getMessage()).matches("(?s).*(Truncated|Unexpected end).*");
        if (cause instanceof Archive.Broken) {
            damage = String.valueOf(cause.getMessage());
        } else if (packing == null) {
            damage = "reading failed (" + cause.getMessage() + ")";
        } else {
            damage = "the " + packing + " data is " + (cutOff ? "cut off" : "damaged (" + cause.getMessage() + ")");
        }
    }

    public boolean wasPacked() {
        return packing != null;
    }

    /** Why the input ended early, once it has. */
    public @Nullable String damage() {
        return damage;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (damage != null) {
            return -1;
        }
        try {
            // Short reads stay in the processor's cache, and a damaged block takes little with it.
            return in.read(into, offset, Math.min(length, BUFFER));
        } catch (IOException broken) {
            noteDamage(broken);
            return -1;
        }
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
