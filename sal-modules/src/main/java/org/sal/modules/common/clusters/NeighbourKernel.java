package org.sal.modules.common.clusters;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sal.api.Buffers;
import org.sal.api.Compute;
import org.sal.api.Kernel;
import org.sal.api.Times;
import org.sal.modules.common.Batches;

/**
 * Compares candidates in tiles of 64 by 64, and gives a bit for each pair. Many tables share a launch, and only tiles
 * that touch a candidate's window are made.
 */
public final class NeighbourKernel implements Kernel {
    public static final int TILE = Long.SIZE;

    private static final String SOURCE = Kernel.sourceBeside(NeighbourKernel.class, "neighbours.cl");
    private static final int NUMBERS_OF_A_TILE = 3;
    private static final int BYTES_OF_A_TILE = TILE * Long.BYTES + NUMBERS_OF_A_TILE * Integer.BYTES;
    private static final int NANOS_OF_A_FIELD = 2;

    /** Takes tiles. Those of one part come on one thread at a time. */
    public interface Sink {
        /** Bit j of {@code words[at + i]} says that candidate {@code row + i} has the neighbour {@code column + j}, which is not later. */
        void accept(int part, int row, int column, long[] words, int at);
    }

    /** Tiles side by side, from a column up to another. */
    private record Strip(int part, int row, int from, int to, int firstTile) {}

    private final List<Candidates> parts;
    private final int fields;
    private final int[] startOfPart;
    private final long[] settings;
    private final int[] leastShared;
    private final int[] codes;
    private final int[] valueCounts;
    private final int[] oldest;
    private final long[] firstTimes;
    private final long[] lastTimes;

    private NeighbourKernel(List<Candidates> parts, Likeness likeness, Compute compute) {
        this.parts = parts;
        fields = likeness.fields().size();
        startOfPart = new int[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            startOfPart[part + 1] = startOfPart[part] + parts.get(part).size();
        }
        int rows = startOfPart[parts.size()];
        settings = new long[] {rows, fields, likeness.gap()};
        leastShared =
                IntStream.rangeClosed(0, 2 * fields).map(likeness::leastShared).toArray();
        codes = new int[Math.multiplyExact(fields, rows)];
        valueCounts = new int[rows];
        oldest = new int[rows];
        firstTimes = new long[rows];
        lastTimes = new long[rows];
        compute.each(IntStream.range(0, parts.size()).boxed().toList(), part -> {
            pack(parts.get(part), startOfPart[part], likeness.gap() != Times.UNLIMITED);
            return part;
        });
    }

    /** About how long one thread of Java takes. */
    public static long nanosFor(long pairs, Likeness likeness) {
        return pairs * likeness.fields().size() * NANOS_OF_A_FIELD;
    }

    public static void compare(List<Candidates> parts, Likeness likeness, Compute compute, Sink sink) {
        long half = compute.kernelBytes() / 2;
        long bytesOfARow = (likeness.fields().size() + 2L) * Integer.BYTES + 2 * Long.BYTES;
        int before = 0;
        for (List<Candidates> batch : Batches.of(parts, part -> part.size() * bytesOfARow, half)) {
            int first = before;
            new NeighbourKernel(batch, likeness, compute)
                    .compareAll(
                            (int) Math.max(1, half / BYTES_OF_A_TILE),
                            compute,
                            (part, row, column, words, at) -> sink.accept(first + part, row, column, words, at));
            before += batch.size();
        }
    }

    private void pack(Candidates part, int start, boolean timed) {
        for (int field = 0; field < fields; field++) {
            int[] ofTable = part.table.codes(field);
            for (int i = 0; i < part.size(); i++) {
                codes[field * oldest.length + start + i] = ofTable[part.rows[i]];
                valueCounts[start + i] += ofTable[part.rows[i]] == Table.ABSENT ? 0 : 1;
            }
        }
        for (int i = 0; i < part.size(); i++) {
            oldest[start + i] = start + part.oldest[i];
            firstTimes[start + i] = timed ? part.table.time(part.rows[i]) : 0;
            lastTimes[start + i] = timed ? part.table.time(part.lastRows[i]) : 0;
        }
    }

    private void compareAll(int mostTiles, Compute compute, Sink sink) {
        List<Strip> strips = new ArrayList<>();
        int tiles = 0;
        for (int part = 0; part < parts.size(); part++) {
            for (int row = 0; row < parts.get(part).size(); row += TILE) {
                for (int from = parts.get(part).oldest[row] / TILE * TILE; from <= row; ) {
                    int count = Math.min((row - from) / TILE + 1, mostTiles - tiles);
                    strips.add(new Strip(part, row, from, from + count * TILE, tiles));
                    from += count * TILE;
                    tiles += count;
                    if (tiles == mostTiles) {
                        launch(strips, tiles, compute, sink);
                        strips.clear();
                        tiles = 0;
                    }
                }
            }
        }
        if (tiles > 0) {
            launch(strips, tiles, compute, sink);
        }
    }

    private void launch(List<Strip> strips, int count, Compute compute, Sink sink) {
        int[] tiles = new int[NUMBERS_OF_A_TILE * count];
        int at = 0;
        for (Strip strip : strips) {
            for (int column = strip.from; column < strip.to; column += TILE) {
                tiles[at++] = startOfPart[strip.part] + strip.row;
                tiles[at++] = startOfPart[strip.part] + column;
                tiles[at++] = startOfPart[strip.part + 1];
            }
        }
        long[] words = new long[TILE * count];
        compute.run(
                this,
                count,
                Buffers.reading(tiles, settings, leastShared, codes, valueCounts, oldest, firstTimes, lastTimes)
                        .writing(words));
        compute.each(
                List.copyOf(strips.stream()
                        .collect(Collectors.groupingBy(Strip::part))
                        .values()),
                ofPart -> {
                    for (Strip strip : ofPart) {
                        for (int column = strip.from; column < strip.to; column += TILE) {
                            sink.accept(
                                    strip.part, strip.row, column, words, strip.firstTile * TILE + column - strip.from);
                        }
                    }
                    return ofPart;
                });
    }

    @Override
    public String source() {
        return SOURCE;
    }

    @Override
    public int lanes() {
        return TILE;
    }

    @Override
    public void run(int tile, Buffers buffers) {
        int[] tiles = buffers.ints(0);
        long[] words = buffers.longs(8);
        int firstRow = tiles[NUMBERS_OF_A_TILE * tile];
        int firstColumn = tiles[NUMBERS_OF_A_TILE * tile + 1];
        int end = Math.min(firstRow + TILE, tiles[NUMBERS_OF_A_TILE * tile + 2]);
        int[] shared = new int[TILE];
        for (int row = firstRow; row < end; row++) {
            int from = Math.max(firstColumn, oldest[row]);
            int to = Math.min(row + 1, firstColumn + TILE);
            while (from < to && !areNear(row, from)) {
                from++;
            }
            if (from < to) {
                words[tile * TILE + row - firstRow] = neighboursOf(row, from, to, shared) << (from - firstColumn);
            }
        }
    }

    private boolean areNear(int row, int other) {
        return firstTimes[row] - lastTimes[other] < settings[2];
    }

    /** Whether two codes agree cannot be predicted, so it counts without branches. */
    private long neighboursOf(int row, int from, int to, int[] shared) {
        Arrays.fill(shared, 0, to - from, 0);
        for (int at = 0; at < codes.length; at += oldest.length) {
            int mine = codes[at + row];
            for (int j = 0; mine != Table.ABSENT && j < to - from; j++) {
                int difference = codes[at + from + j] ^ mine;
                shared[j] += ((difference - 1) & ~difference) >>> 31;
            }
        }
        long word = 0;
        for (int other = from; other < to; other++) {
            int similar = (leastShared[valueCounts[row] + valueCounts[other]] - 1 - shared[other - from]) >>> 31;
            word |= areNear(row, other) ? (long) similar << (other - from) : 0;
        }
        return word;
    }
}
