package org.sal.storage.folder;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.sal.api.SalException;
import org.sal.engine.DurableFiles;
import org.sal.engine.Progress;
import org.sal.storage.state.ServerFiles;

/**
 * A copy of a folder as it stood at one moment, which is a data folder itself. Every byte is checked on its way, and the copy
 * gets its name only when it is complete.
 */
public record Backup(long events, long bytes) {
    /** It may run while another process writes to the source. The target must not hold a store. */
    public static Backup copy(Path source, Path target, Progress progress) {
        Path store = target.resolve(DataFolder.STORE);
        Path partial = target.resolve(DataFolder.STORE + ".partial");
        Disk to = new LocalDisk(partial);
        try (DataFolder from = DataFolder.read(DataFolder.diskOf(source), FolderOptions.withMemory(0))) {
            if (Files.exists(store)) {
                throw new SalException(target + " is a data folder already, and is left as it is; name a new folder.");
            }
            DurableFiles.createFolder(partial);
            try (Closeable lock = DataFolder.lock(to, true)) {
                Backup backup = write(from, to, progress);
                ServerFiles.copy(source, target);
                Disk parent = new LocalDisk(target);
                parent.rename(partial.getFileName().toString(), DataFolder.STORE);
                parent.syncNames();
                return backup;
            }
        } catch (IOException failed) {
            throw Faults.cannot("write to", new LocalDisk(target), failed);
        }
    }

    private static Backup write(DataFolder from, Disk to, Progress progress) throws IOException {
        for (long leftOver : new Contents().strayFiles(to.files().keySet())) {
            to.delete(SegmentIndex.fileName(leftOver));
        }
        List<StoredSegment> segments = from.catalog().segments();
        for (int i = 0; i < segments.size(); i++) {
            progress.report("Copying", i, segments.size());
            if (segments.get(i).entry().isFile()) {
                to.save(segments.get(i).entry().fileName(), segments.get(i).readWhole());
            }
        }
        Contents contents = new Contents();
        from.catalog().asChanges().forEach(contents::apply);
        Log.create(to, contents);
        return new Backup(
                segments.stream().mapToLong(StoredSegment::size).sum(),
                to.files().values().stream().mapToLong(size -> size).sum());
    }
}
