package org.sal.engine.cases;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.sal.engine.FileErrors;
import org.sal.engine.Sha256;
import org.sal.engine.imports.ImportedFile;
import org.sal.engine.imports.Imports;
import org.sal.engine.ingest.Input;

/**
 * One input of an analysis.
 *
 * @param sha256 null if it cannot be known, and then the note says why
 * @param bytes how many were hashed
 */
public record InputHash(
        String name,
        @Nullable String sha256,
        long bytes,
        @Nullable String note) {
    /** Reads the file as it is stored, so that {@code sha256sum} gives the same. */
    public static InputHash of(Input input) {
        if (input.path() == null || !Files.isRegularFile(input.path())) {
            return new InputHash(input.name(), null, 0, "A stream has no hash, since it can be read only once.");
        }
        MessageDigest sha = Sha256.start();
        try (InputStream in = new DigestInputStream(input.open(), sha)) {
            long bytes = in.transferTo(OutputStream.nullOutputStream());
            return new InputHash(input.name(), HexFormat.of().formatHex(sha.digest()), bytes, null);
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", input.name(), unreadable);
        }
    }

    public static InputHash of(Imports.Entry stored) {
        ImportedFile file = stored.file();
        return file == null
                ? new InputHash(stored.name(), null, 0, "These events were not imported from a file.")
                : new InputHash(
                        stored.name(),
                        file.content().hash(),
                        file.content().length(),
                        "Of the content as imported: unpacked, through its last record.");
    }
}
