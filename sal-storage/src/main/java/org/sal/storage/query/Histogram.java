package org.sal.storage.query;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.sal.api.Batch;
import org.sal.api.Snapshot;
import org.sal.api.Times;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.Workers;

/**
 * How many events lie in each of equal spans of time, from the first event's to the last's, empty ones too.
 *
 * @param first the start of the first span
 * @param step in microseconds
 */
public record Histogram(long first, long step, List<Long> counts, long withoutTime) {
    private static final long AUTO = 0;

    private static final int MOST_SPANS = 100_000;
    private static final int USUAL_SPANS = 48;
    private static final List<Long> ROUND_STEPS = LongStream.of(
                    1, 5, 15, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 86_400, 7 * 86_400)
            .mapToObj(seconds -> seconds * Times.SECOND)
            .toList();

    /** A duration, or {@code auto} for a round step that gives a few dozen spans. */
    public static long step(String setting, String written) {
        return written.equals("auto") ? AUTO : Amounts.duration(setting, written);
    }

    /** Spans start at whole steps on the clock of the zone, as it is set at the first event. */
    public static Histogram of(Snapshot events, long wantedStep, ZoneId zone, Workers workers) {
        List<Batch> batches = events.batches();
        long earliest = workers.map(batches, Batch::firstTime).stream()
                .filter(time -> time != Times.NONE)
                .min(Long::compare)
                .orElse(Times.NONE);
        if (earliest == Times.NONE) {
            return new Histogram(0, Math.max(wantedStep, Times.SECOND), List.of(), events.size());
        }
        long latest = batches.stream().mapToLong(Batch::lastTime).max().orElseThrow();
        long step = wantedStep == AUTO ? roundStep(latest - earliest) : wantedStep;
        long offset = zone.getRules().getOffset(Times.instant(earliest)).getTotalSeconds() * Times.SECOND;
        long first = earliest - Math.floorMod(earliest + offset, step);
        long spans = (latest - first) / step + 1;
        if (spans > MOST_SPANS) {
            throw new UsageException("from " + Times.readable(earliest) + " to " + Times.readable(latest)
                    + " that step gives " + Words.number(spans) + " bars, and the limit is " + Words.number(MOST_SPANS)
                    + "; take a longer step or a shorter time.");
        }
        long[] counts = new long[(int) spans];
        workers.forEach(batches.size(), batch -> {
            long[] times = batches.get(batch).times();
            synchronized (counts) {
                for (long time : times) {
                    if (time != Times.NONE) {
                        counts[(int) ((time - first) / step)]++;
                    }
                }
            }
        });
        return new Histogram(
                first,
                step,
                Arrays.stream(counts).boxed().toList(),
                events.size() - Arrays.stream(counts).sum());
    }

    private static long roundStep(long length) {
        long least = length / USUAL_SPANS + 1;
        return ROUND_STEPS.stream()
                .filter(step -> step >= least)
                .findFirst()
                .orElse((least / Times.DAY + 1) * Times.DAY);
    }

    public long startOf(int span) {
        return first + span * step;
    }
}
