package org.sal.storage.folder;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.engine.DurableFiles;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;
import org.sal.engine.store.Transaction;

/**
 * Events in a folder. One process may write while any number read; a reader sees the folder as it was when opened. The
 * store's files lie in {@code store} within the folder, so other things may lie beside them.
 */
public final class DataFolder implements DurableStore {
    public static final String STORE = "store";

    private final Disk disk;
    private final Closeable lock;
    private final Catalog catalog;
    private final @Nullable FolderWriter writer;

    private DataFolder(Disk disk, FolderOptions options, Closeable lock, boolean writes) throws IOException {
        this.disk = disk;
        this.lock = lock;
        Frames.Scan scan = Log.read(disk);
        if (scan.damage() != null) {
            throw Faults.damaged(disk, Log.NAME, new Faults.Damage(scan.damage()));
        }
        catalog = new Catalog(disk, options.memoryBytes());
        catalog.apply(scan.contents().asChanges());
        Map<String, Long> files = disk.files();
        catalog.segments().forEach(segment -> segment.requireLength(files));
        writer = writes ? new FolderWriter(disk, options, catalog, scan) : null;
    }

    /** Creates the folder if there is none. */
    public static DataFolder create(Path folder, FolderOptions options) {
        Disk disk = new LocalDisk(folder.resolve(STORE));
        try {
            DurableFiles.createFolder(folder.resolve(STORE));
        } catch (IOException failed) {
            throw Faults.cannot("create", disk, failed);
        }
        return write(disk, options);
    }

    /** The disk of a folder that exists. */
    public static Disk diskOf(Path folder) {
        if (Files.exists(folder) && !Files.isReadable(folder)) {
            throw new SalException("cannot read " + folder + ": permission is denied.");
        }
        if (!Files.isDirectory(folder.resolve(STORE))) {
            throw new SalException(
                    (Files.exists(folder) ? folder + " is not a data folder" : "there is no data folder " + folder)
                            + "; 'sal ingest' makes one.");
        }
        return new LocalDisk(folder.resolve(STORE));
    }

    public static DataFolder write(Disk disk, FolderOptions options) {
        return open(disk, options, true);
    }

    public static DataFolder read(Disk disk, FolderOptions options) {
        return open(disk, options, false);
    }

    private static DataFolder open(Disk disk, FolderOptions options, boolean writes) {
        Closeable lock = null;
        try {
            lock = lock(disk, writes);
            DataFolder folder = new DataFolder(disk, options, lock, writes);
            lock = null;
            return folder;
        } catch (IOException failed) {
            throw Faults.cannot(writes ? "write to" : "read", disk, failed);
        } finally {
            IOUtils.closeQuietly(lock);
        }
    }

    static Closeable lock(Disk disk, boolean writes) throws IOException {
        Closeable lock = writes ? disk.lockAlone(FolderWriter.LOCK) : disk.lockShared(Committer.READERS_LOCK);
        if (lock == null) {
            throw Faults.inUse(disk);
        }
        return lock;
    }

    Catalog catalog() {
        return catalog;
    }

    FolderWriter writer() {
        if (writer == null) {
            throw new IllegalStateException(disk.pathOf("") + " is open for reading only");
        }
        return writer;
    }

    @Override
    public Transaction begin() {
        return new FolderTransaction(writer());
    }

    @Override
    public StoredEvents events() {
        return catalog.snapshot(writer == null ? () -> {} : writer.committer()::collectGarbage);
    }

    @Override
    public SortedMap<String, byte[]> marks(String prefix) {
        return catalog.marks(prefix);
    }

    /** What the events take on the disk. */
    public long bytesOnDisk() {
        return catalog.segments().stream()
                .mapToLong(segment -> segment.entry().length())
                .sum();
    }

    @Override
    public void close() {
        if (writer != null) {
            writer.close();
        }
        IOUtils.closeQuietly(lock);
    }
}
