package org.sal.storage.folder;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.sal.api.Words;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.storage.memory.SegmentMerger;

/** Sets damaged files aside, under names that end in {@code .damaged}, and keeps whatever of them is whole. */
public final class Repair {
    static final String SUFFIX = ".damaged";

    private final Disk disk;
    private final SortedMap<String, Long> files;
    private final Frames.Scan scan;
    private final Contents contents;
    private final List<String> done = new ArrayList<>();
    private long lastId;

    private Repair(Disk disk) throws IOException {
        this.disk = disk;
        scan = Log.read(disk);
        files = disk.files();
        contents = scan.contents();
        lastId = Math.max(
                files.keySet().stream().mapToLong(SegmentIndex::idIn).max().orElse(0),
                contents.segments.isEmpty() ? 0 : contents.segments.lastKey());
    }

    /** Returns a sentence for each thing that it did. */
    public static List<String> of(Disk disk, Workers workers, Progress progress) {
        try (Closeable lock = DataFolder.lock(disk, true)) {
            return new Repair(disk).run(workers, progress);
        } catch (IOException failed) {
            throw Faults.cannot("write to", disk, failed);
        }
    }

    private List<String> run(Workers workers, Progress progress) throws IOException {
        if (scan.damage() != null) {
            adoptStrays();
        }
        Set<StoredSegment> damaged = Check.faultsOf(Check.segmentsOf(contents, disk), files, workers, progress)
                .keySet();
        if (damaged.isEmpty() && scan.damage() == null) {
            return done;
        }
        for (StoredSegment segment : damaged) {
            contents.apply(new Change.Drop(segment.index().id()));
            salvage(segment);
        }
        // Before the new log is in place, as after that a crash would leave them to be deleted as strays.
        for (StoredSegment segment : damaged) {
            if (segment.entry().isFile()) {
                copyAside(segment.entry().fileName());
            }
        }
        if (scan.damage() != null || files.getOrDefault(Log.NAME, 0L) > scan.end()) {
            copyAside(Log.NAME);
        }
        disk.syncNames();
        Log.create(disk, contents);
        for (StoredSegment segment : damaged) {
            disk.delete(SegmentIndex.fileName(segment.index().id()));
        }
        return done;
    }

    /** A file is renamed if it cannot be read. */
    private void copyAside(String name) throws IOException {
        if (files.containsKey(name)) {
            String aside = FolderWriter.unusedName(name + SUFFIX, files.keySet());
            byte[] bytes;
            try {
                bytes = disk.read(name);
            } catch (IOException unreadable) {
                disk.rename(name, aside);
                return;
            }
            disk.save(aside, List.of(bytes));
        }
    }

    /** Files that the lost part of the log may have named. Each tells what it holds, and what it replaced. */
    private void adoptStrays() throws IOException {
        Set<Long> dropped = new HashSet<>();
        scan.changes().forEach(change -> dropped.add(change instanceof Change.Drop drop ? drop.id() : 0L));
        int adopted = 0;
        for (long id : contents.strayFiles(files.keySet())) {
            String name = SegmentIndex.fileName(id);
            byte[] bytes = disk.read(name);
            Optional<SegmentIndex> index = SegmentIndex.atEndOf(bytes);
            if (index.isEmpty()) {
                disk.rename(name, name + SUFFIX);
            } else if (!dropped.contains(id)) {
                contents.apply(new Change.Add(index.get(), bytes.length, null));
                adopted++;
            }
        }
        contents.segments.values().forEach(entry -> dropped.addAll(entry.index().replaces()));
        contents.segments.keySet().removeAll(dropped);
        done.add(
                "The log is rebuilt from its whole records"
                        + (adopted == 0 ? "" : " and from " + Words.count(adopted, "segment file"))
                        + ". The newest events, pins, and how far a file was imported may be lost; 'sal imports' shows what is there.");
    }

    /** If the columns are whole, the events are kept, with those raw records that are whole too. */
    private void salvage(StoredSegment segment) throws IOException {
        SegmentMerger rows = new SegmentMerger();
        if (Check.faultIn(() -> rows.add(segment, segment.allRows())).isPresent()) {
            done.add("Lost with " + segment.entry().fileName() + ": "
                    + segment.index().describe() + ". 'sal ingest --redo' brings a file's events back.");
            return;
        }
        RawRecords raw = new RawRecords();
        int lost = 0;
        for (SegmentIndex.RawBlock block : segment.index().raw()) {
            BitSet all = new BitSet();
            all.set(0, block.rows());
            if (Check.faultIn(() -> raw.add(
                            new RawRecords.Block(block.rows(), block.plainBytes(), segment.read(block.part())), all))
                    .isPresent()) {
                all.stream().forEach(row -> raw.add(new byte[0], 0, 0));
                lost += block.rows();
            }
        }
        contents.apply(new SegmentBytes(
                        ++lastId,
                        rows.seal(),
                        raw.seal(),
                        segment.index().stored(),
                        List.of(segment.index().id()))
                .asFile(disk));
        done.add("All " + Words.count(segment.size(), "event") + " of "
                + segment.entry().fileName() + " are kept"
                + (lost == 0
                        ? "."
                        : ", " + Words.number(lost)
                                + " of them without their raw records. 'sal ingest --redo' brings those back."));
    }
}
