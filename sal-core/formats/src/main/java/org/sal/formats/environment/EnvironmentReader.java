package org.sal.formats.environment;

import java.io.IOException;
import java.io.InputStream;
import org.sal.api.SalException;
import org.sal.formats.bytes.Decompressed;

/** Reads files of any kind that tells about the environment, in any order, and merges them. */
public final class EnvironmentReader {
    private final Facts facts = new Facts();

    /** A file of an unknown kind is skipped, as its summary says. A mistake in a known one is a {@link SalException}. */
    public FileSummary read(String name, InputStream bytes) throws IOException {
        Decompressed unpacked;
        try {
            unpacked = new Decompressed(bytes);
        } catch (SalException packed) {
            return FileSummary.skipped(name, String.valueOf(packed.getMessage()));
        }
        OpenFile file = new OpenFile(name, unpacked);
        FileKind kind = FileKind.of(file).orElse(null);
        if (kind == null) {
            return FileSummary.skipped(
                    name,
                    "it is not a network description, scan, attack graph, rule file or ATT&CK table; see docs/environment.md.");
        }
        kind.read(file, facts);
        if (unpacked.damage() != null) {
            throw new SalException("cannot read " + name + ": " + unpacked.damage() + "; supply a whole copy.");
        }
        return file.summary(kind.title);
    }

    /** Call it once, after the last file. */
    public MergedEnvironment merge() {
        return new MergedEnvironment(facts);
    }
}
