package org.sal.storage.folder;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.engine.Amounts;
import org.sal.engine.store.PinnedEvents;
import org.sal.engine.store.Pins;

/**
 * Removes events that are too old, and then the oldest segments while the folder is too large. Pinned events stay.
 *
 * <p>An event's age goes by its own time. Without one, or with one that lies after it was stored, it goes by when it was
 * stored, so a false date cannot keep it for ever.
 *
 * @param age in microseconds, or {@link Times#UNLIMITED}
 * @param bytes or {@link Long#MAX_VALUE}
 */
public record Retention(long age, long bytes) {
    /**
     * What a pass did, or would do.
     *
     * @param pinned how many events stay only because they are pinned
     */
    public record Outcome(long removed, long pinned, long left) {}

    /** From what a user wrote for two settings, either of which may be left out. */
    public static Retention of(String ageSetting, @Nullable String age, String sizeSetting, @Nullable String size) {
        return new Retention(
                age == null ? Times.UNLIMITED : Amounts.duration(ageSetting, age),
                size == null ? Long.MAX_VALUE : Amounts.size(sizeSetting, size));
    }

    public boolean keepsAll() {
        return age == Times.UNLIMITED && bytes == Long.MAX_VALUE;
    }

    public Outcome apply(DataFolder folder) {
        FolderWriter writer = folder.writer();
        AtomicReference<Outcome> outcome = new AtomicReference<>();
        try (Edit edit = new Edit(writer)) {
            writer.rearrange(edit, segments -> {
                Map<StoredSegment, BitSet> kept = new LinkedHashMap<>();
                outcome.set(choose(segments, Pins.all(folder), writer.now(), kept));
                // What goes whole goes first, which makes room on a full disk for copying the rest.
                kept.entrySet().stream()
                        .filter(part -> part.getValue().isEmpty())
                        .forEach(part -> edit.replace(Map.ofEntries(part)));
                edit.commit();
                writer.committer().collectGarbage();
                kept.entrySet().stream()
                        .filter(part -> !part.getValue().isEmpty())
                        .forEach(part -> edit.replace(Map.ofEntries(part)));
            });
        }
        writer.tidy();
        return requireNonNull(outcome.get());
    }

    /** Changes nothing. */
    public Outcome preview(DataFolder folder, Instant now) {
        return choose(folder.catalog().segments(), Pins.all(folder), Times.micros(now), new HashMap<>());
    }

    private Outcome choose(List<StoredSegment> segments, PinnedEvents pins, long now, Map<StoredSegment, BitSet> kept) {
        long oldest = age == Times.UNLIMITED ? Long.MIN_VALUE : now - age;

        List<StoredSegment> oldestFirst = segments.stream()
                .sorted(Comparator.comparingLong(segment -> timeOf(segment.lastTime(), segment)))
                .toList();
        Map<StoredSegment, BitSet> young = new HashMap<>();
        Map<StoredSegment, BitSet> pinned = new HashMap<>();
        long size = 0;
        for (StoredSegment segment : oldestFirst) {
            young.put(segment, notBefore(oldest, segment));
            pinned.put(
                    segment,
                    segment.index().sources().entrySet().stream()
                                    .anyMatch(source -> pins.holdAny(
                                            source.getKey(),
                                            source.getValue().first(),
                                            source.getValue().last()))
                            ? segment.rowsWhere(pins)
                            : new BitSet());
            size += share(segment, union(young.get(segment), pinned.get(segment)));
        }
        Outcome outcome = new Outcome(0, 0, 0);
        for (StoredSegment segment : oldestFirst) {
            BitSet wanted = requireNonNull(young.get(segment));
            BitSet rows = union(wanted, requireNonNull(pinned.get(segment)));
            if (size > bytes) {
                size -= share(segment, rows);
                wanted = new BitSet();
                rows = pinned.get(segment);
                size += share(segment, rows);
            }
            if (rows.cardinality() < segment.size()) {
                kept.put(segment, rows);
            }
            outcome = new Outcome(
                    outcome.removed + segment.size() - rows.cardinality(),
                    outcome.pinned + rows.cardinality() - wanted.cardinality(),
                    outcome.left + rows.cardinality());
        }
        return outcome;
    }

    private static BitSet notBefore(long oldest, StoredSegment segment) {
        if (timeOf(segment.firstTime(), segment) >= oldest) {
            return segment.allRows();
        }
        BitSet rows = new BitSet();
        if (segment.index().stored() >= oldest) {
            long[] times = segment.batch().times();
            IntStream.range(0, times.length)
                    .filter(row -> timeOf(times[row], segment) >= oldest)
                    .forEach(rows::set);
        }
        return rows;
    }

    private static long timeOf(long time, StoredSegment segment) {
        return time == Times.NONE
                ? segment.index().stored()
                : Math.min(time, segment.index().stored());
    }

    private static BitSet union(BitSet some, BitSet others) {
        BitSet both = (BitSet) some.clone();
        both.or(others);
        return both;
    }

    private static long share(StoredSegment segment, BitSet rows) {
        return (long) segment.entry().length() * rows.cardinality() / segment.size();
    }
}
