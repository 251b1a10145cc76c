package org.sal.modules.rock;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.sal.api.Buffers;
import org.sal.api.Compute;
import org.sal.api.Kernel;
import org.sal.modules.common.Batches;
import org.sal.modules.common.clusters.Likeness;
import org.sal.modules.common.clusters.NeighbourKernel;

/**
 * Counts the common neighbours of each two events, for a batch of components. An event's neighbours are a row of bits, so
 * the counts are the product of that matrix with itself, below the diagonal and in tiles of 64 by 64.
 */
final class LinkKernel implements Kernel {
    private static final String SOURCE = Kernel.sourceBeside(LinkKernel.class, "links.cl");
    private static final int TILE = NeighbourKernel.TILE;
    private static final int NUMBERS_OF_A_TILE = 5;
    private static final double NANOS_OF_A_WORD = 0.5;

    /** A row of tiles, whose counts lie one after the other. */
    private record Band(int component, int row, int size) {
        int end() {
            return Math.min(size, row + TILE);
        }

        int pairs() {
            return pairsAmong(end()) - pairsAmong(row);
        }

        long bytes() {
            return (long) Character.BYTES * pairs() + (row / TILE + 1L) * NUMBERS_OF_A_TILE * Integer.BYTES;
        }
    }

    private final List<Component> components;
    private final int[] startOfMatrix;
    private final long[] matrices;

    private LinkKernel(List<Component> components) {
        this.components = components;
        startOfMatrix = new int[components.size() + 1];
        for (int index = 0; index < components.size(); index++) {
            int size = components.get(index).size();
            startOfMatrix[index + 1] = startOfMatrix[index] + size * wordsFor(size);
        }
        matrices = new long[startOfMatrix[components.size()]];
    }

    /** For each component, the counts of each 64 events with the earlier ones. */
    static List<List<CharBuffer>> count(List<Component> components, Likeness likeness, Compute compute) {
        LinkKernel kernel = new LinkKernel(components);
        NeighbourKernel.compare(
                components.stream().map(Component::candidates).toList(), likeness, compute, kernel::enter);
        return kernel.countAll(compute);
    }

    /** All that a component takes in a launch, at most. */
    static long bytesFor(int size) {
        return (long) Long.BYTES * size * wordsFor(size)
                + 2L * Character.BYTES * pairsAmong(size)
                + 2 * TILE * Long.BYTES;
    }

    /** About how long one thread of Java takes. */
    static long nanosFor(int size, Likeness likeness) {
        return NeighbourKernel.nanosFor(pairsAmong(size), likeness)
                + (long) (NANOS_OF_A_WORD * pairsAmong(size) * wordsFor(size));
    }

    private static int wordsFor(int events) {
        return (events + Long.SIZE - 1) / Long.SIZE;
    }

    private static int pairsAmong(int events) {
        return events * (events - 1) / 2;
    }

    /** Enters a tile of neighbours, and its mirror image. */
    private void enter(int component, int row, int column, long[] words, int at) {
        int size = components.get(component).size();
        int width = wordsFor(size);
        long[] mirrored = size <= Byte.SIZE ? mirroredBits(words, at, size) : transposed(words, at);
        for (int i = 0; i < Math.min(TILE, size - row); i++) {
            matrices[startOfMatrix[component] + (row + i) * width + column / TILE] |= words[at + i];
        }
        for (int j = 0; j < Math.min(TILE, size - column); j++) {
            matrices[startOfMatrix[component] + (column + j) * width + row / TILE] |= mirrored[j];
        }
    }

    /** Most components are tiny. */
    private static long[] mirroredBits(long[] words, int at, int size) {
        long[] mirrored = new long[size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                mirrored[j] |= (words[at + i] >>> j & 1) << i;
            }
        }
        return mirrored;
    }

    /** Swaps the two far quarters of the tile, then those of each quarter, and so on. */
    private static long[] transposed(long[] words, int at) {
        long[] tile = Arrays.copyOfRange(words, at, at + TILE);
        long mask = 0xFFFF_FFFFL;
        for (int half = TILE / 2; half > 0; half /= 2, mask ^= mask << half) {
            for (int i = 0; i < TILE; i = (i + half + 1) & ~half) {
                long swapped = ((tile[i] >>> half) ^ tile[i + half]) & mask;
                tile[i] ^= swapped << half;
                tile[i + half] ^= swapped;
            }
        }
        return tile;
    }

    private List<List<CharBuffer>> countAll(Compute compute) {
        List<Band> bands = new ArrayList<>();
        List<List<CharBuffer>> counts = new ArrayList<>();
        for (int component = 0; component < components.size(); component++) {
            counts.add(new ArrayList<>(1));
            for (int row = 0; row < components.get(component).size(); row += TILE) {
                bands.add(new Band(component, row, components.get(component).size()));
            }
        }
        long room = Math.max(compute.kernelBytes() / 4, compute.kernelBytes() - (long) Long.BYTES * matrices.length);
        for (List<Band> batch : Batches.of(bands, Band::bytes, room)) {
            char[] links = new char[batch.stream().mapToInt(Band::pairs).sum()];
            IntStream.Builder numbers = IntStream.builder();
            int at = 0;
            for (Band band : batch) {
                for (int column = 0; column <= band.row; column += TILE) {
                    numbers.add(startOfMatrix[band.component])
                            .add(band.size)
                            .add(band.row)
                            .add(column);
                    numbers.add(at - pairsAmong(band.row));
                }
                counts.get(band.component).add(CharBuffer.wrap(links, at, band.pairs()));
                at += band.pairs();
            }
            int[] tiles = numbers.build().toArray();
            compute.run(
                    this,
                    tiles.length / NUMBERS_OF_A_TILE,
                    Buffers.reading(tiles, matrices).writing(links));
        }
        return counts;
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
    public void run(int item, Buffers buffers) {
        int[] tile = Arrays.copyOfRange(buffers.ints(0), NUMBERS_OF_A_TILE * item, NUMBERS_OF_A_TILE * (item + 1));
        char[] links = buffers.chars(2);
        int width = wordsFor(tile[1]);
        for (int row = tile[2]; row < Math.min(tile[2] + TILE, tile[1]); row++) {
            for (int column = tile[3]; column < Math.min(tile[3] + TILE, row); column++) {
                links[tile[4] + pairsAmong(row) + column] =
                        common(tile[0] + row * width, tile[0] + column * width, width);
            }
        }
    }

    private char common(int one, int other, int width) {
        int count = 0;
        for (int word = 0; word < width; word++) {
            count += Long.bitCount(matrices[one + word] & matrices[other + word]);
        }
        return (char) count;
    }
}
