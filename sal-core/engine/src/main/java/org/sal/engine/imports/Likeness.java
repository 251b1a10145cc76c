package org.sal.engine.imports;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a file's content compares with the imports so far. It is read only as far as some import still agrees with it.
 *
 * @param continued the longest import whose content, all of it, is the file's beginning
 * @param longer the imports that go on after the file's end, and agree with it at every checkpoint
 * @param agreedBytes the last of those checkpoints
 */
record Likeness(@Nullable ImportedFile continued, List<ImportedFile> longer, long agreedBytes) {
    private static final int BUFFER = 1 << 16;

    static Likeness of(InputStream content, Collection<ImportedFile> imports) throws IOException {
        PrefixHash hash = new PrefixHash();
        List<ImportedFile> agreeing = new ArrayList<>(imports);
        ImportedFile continued = null;
        byte[] buffer = new byte[BUFFER];
        while (!agreeing.isEmpty()) {
            long stop = hash.nextCheckpoint();
            for (ImportedFile other : agreeing) {
                stop = Math.min(stop, other.content().length());
            }
            int read = content.readNBytes(buffer, 0, (int) Math.min(BUFFER, stop - hash.length()));
            if (read == 0) {
                break;
            }
            hash.add(buffer, 0, read);
            for (ImportedFile other : agreeing) {
                if (other.content().length() == hash.length()
                        && other.content().hash().equals(hash.hash())) {
                    continued = other;
                }
            }
            agreeing.removeIf(
                    other -> other.content().length() == hash.length() || !hash.passesThrough(other.content()));
        }
        return new Likeness(continued, agreeing, hash.lastCheckpoint());
    }

    Stream<ImportedFile> related() {
        return Stream.concat(Stream.ofNullable(continued), longer.stream());
    }
}
