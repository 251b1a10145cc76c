package org.sal.storage.folder;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Words;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.store.StoreException;

/**
 * The outcome of reading every byte of a folder against its checksum.
 *
 * @param events how many lie in whole segments
 * @param notes things that are no damage, but worth knowing
 */
public record Check(int files, long bytes, long events, List<Finding> damaged, List<String> notes) {
    /** One damaged file, what is wrong with it, and what it held. */
    public record Finding(String file, String what, String held) {}

    public Check and(Optional<Finding> more) {
        return new Check(
                files,
                bytes,
                events,
                Stream.concat(damaged.stream(), more.stream()).toList(),
                notes);
    }

    /** It may run while another process writes. */
    public static Check of(Disk disk, Workers workers, Progress progress) {
        try (Closeable lock = DataFolder.lock(disk, false)) {
            Frames.Scan scan = Log.read(disk);
            SortedMap<String, Long> files = disk.files();
            List<Finding> damaged = new ArrayList<>();
            if (scan.damage() != null) {
                damaged.add(new Finding(
                        disk.pathOf(Log.NAME),
                        scan.damage(),
                        "the list of segments, the newest events, the pins, and how far each file was imported"));
            }
            List<StoredSegment> segments = segmentsOf(scan.contents(), disk);
            Map<StoredSegment, String> faults = faultsOf(segments, files, workers, progress);
            faults.forEach((segment, what) -> damaged.add(new Finding(
                    disk.pathOf(segment.entry().fileName()),
                    what,
                    segment.index().describe())));
            return new Check(
                    1
                            + (int) segments.stream()
                                    .filter(segment -> segment.entry().isFile())
                                    .count(),
                    scan.end()
                            + segments.stream()
                                    .map(StoredSegment::entry)
                                    .filter(Change.Add::isFile)
                                    .mapToLong(Change.Add::length)
                                    .sum(),
                    segments.stream()
                            .filter(segment -> !faults.containsKey(segment))
                            .mapToLong(StoredSegment::size)
                            .sum(),
                    damaged,
                    notes(disk, scan, files));
        } catch (IOException failed) {
            throw Faults.cannot("read", disk, failed);
        }
    }

    private static List<String> notes(Disk disk, Frames.Scan scan, Map<String, Long> files) {
        List<String> notes = new ArrayList<>();
        if (scan.damage() == null && files.getOrDefault(Log.NAME, 0L) > scan.end()) {
            notes.add(
                    "The log ends in a write that is under way, or that a crash cut short before it was acknowledged.");
        }
        List<String> aside = files.keySet().stream()
                .filter(name -> name.contains(".torn") || name.contains(Repair.SUFFIX))
                .toList();
        if (!aside.isEmpty()) {
            notes.add("Set aside in " + disk.pathOf("") + ", and not used: " + Words.list(aside, 5) + ".");
        }
        return notes;
    }

    static List<StoredSegment> segmentsOf(Contents contents, Disk disk) {
        PartCache none = new PartCache(0);
        return contents.segments.values().stream()
                .map(entry -> new StoredSegment(entry, disk, none))
                .toList();
    }

    static Map<StoredSegment, String> faultsOf(
            List<StoredSegment> segments, Map<String, Long> files, Workers workers, Progress progress) {
        AtomicInteger done = new AtomicInteger();
        Map<StoredSegment, String> faults = new LinkedHashMap<>();
        List<Optional<String>> found = workers.map(segments, segment -> {
            progress.report("Checking", done.getAndIncrement(), segments.size());
            return faultIn(() -> {
                segment.requireLength(files);
                segment.readWhole();
            });
        });
        IntStream.range(0, found.size())
                .forEach(i -> found.get(i).ifPresent(what -> faults.put(segments.get(i), what)));
        return faults;
    }

    /** The damage that some reading meets. Any other failure is passed on. */
    static Optional<String> faultIn(Runnable reading) {
        try {
            reading.run();
            return Optional.empty();
        } catch (StoreException failed) {
            if (failed.getCause() instanceof Faults.Damage damage) {
                return Optional.ofNullable(damage.getMessage());
            }
            throw failed;
        }
    }
}
