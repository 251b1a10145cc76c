package org.sal.engine.intake;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.formats.bytes.Archive;
import org.sal.formats.bytes.Archives;
import org.sal.formats.bytes.Decompressed;

/** The documents in a request's body or a message: itself, or the files of the archive that it is. */
final class Documents {
    private static final String ARCHIVE = "the archive";

    private Documents() {}

    interface Reader {
        /** The name is that within the archive, if there is one. */
        void read(@Nullable String name, Instant written, InputStream content) throws IOException;
    }

    /** The limit holds for an archive's files together, unpacked. Damage to any of them is a {@link UsageException}. */
    static void forEach(InputStream content, Instant sent, long mostBytes, Reader reader) throws IOException {
        InputStream in = new BufferedInputStream(content);
        if (!Archives.isOne(in)) {
            reader.read(null, sent, in);
            return;
        }
        long[] bytes = {0};
        try (Archive archive = new Archive(ARCHIVE, CloseShieldInputStream.wrap(in))) {
            for (Archive.Member file = archive.next(); file != null; file = archive.next()) {
                String name = file.name().substring(ARCHIVE.length() + 1);
                try (Decompressed unpacked = new Decompressed(file.bytes())) {
                    InputStream counted = BoundedInputStream.builder()
                            .setInputStream(unpacked)
                            .setAfterRead(count -> {
                                bytes[0] += Math.max(0, count);
                                if (bytes[0] > mostBytes) {
                                    throw new TooLarge("the unpacked archive", mostBytes);
                                }
                            })
                            .get();
                    reader.read(name, file.written(), counted);
                    IOUtils.consume(counted);
                    if (unpacked.damage() != null) {
                        throw new UsageException("nothing was stored: " + name + ": " + unpacked.damage() + ".");
                    }
                }
            }
        } catch (Archive.Broken broken) {
            throw new UsageException("nothing was stored: " + broken.getMessage() + ".");
        }
        IOUtils.consume(in);
    }
}
