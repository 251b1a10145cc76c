package org.sal.storage.folder;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * One folder of files, and all that the store asks of a file system. A power cut may undo any part of what was not synced:
 * of a file's bytes, and of the folder's names.
 */
public interface Disk {
    /** For messages. */
    String pathOf(String name);

    /** Each file's size, by name. */
    SortedMap<String, Long> files() throws IOException;

    /** The whole file as it was when opened, even if it is replaced meanwhile. */
    byte[] read(String name) throws IOException;

    /** Throws an {@link EOFException} if the file is too short. */
    byte[] read(String name, long offset, int length) throws IOException;

    /** Opens or creates a file, cut to a length, to write after that. */
    Output write(String name, long keep) throws IOException;

    /** In one step, replacing any file of the new name. */
    void rename(String name, String newName) throws IOException;

    void delete(String name) throws IOException;

    void syncNames() throws IOException;

    /** Null if someone else holds it. */
    @Nullable
    Closeable lockAlone(String name) throws IOException;

    /** Waits for whoever holds it alone. */
    Closeable lockShared(String name) throws IOException;

    /** A file being written. */
    interface Output extends Closeable {
        void write(byte[] bytes) throws IOException;

        void sync() throws IOException;
    }

    /** Writes a file and syncs its bytes. */
    default void save(String name, List<byte[]> parts) throws IOException {
        try (Output file = write(name, 0)) {
            for (byte[] part : parts) {
                file.write(part);
            }
            file.sync();
        }
    }
}
