package org.sal.modules.duplicates;

import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.sal.api.Buffers;
import org.sal.api.Compute;
import org.sal.api.Kernel;

/**
 * Compares each of some variants in an order with its next ones, a pair to an item. Its twin is {@link Comparison}.
 *
 * <p>The texts of 64 adjacent variants are interleaved, so that adjacent items read adjacent characters. Such a block is
 * compared at every distance before the next one is, so its texts stay in the cache.
 */
final class PairKernel implements Kernel {
    private static final String SOURCE = Kernel.sourceBeside(PairKernel.class, "pairs.cl");
    private static final int BLOCK = 64;
    private static final int BYTES_OF_A_SPELLING = Spelling.LONGEST * Character.BYTES + 3 * Integer.BYTES + Long.BYTES;
    private static final int SIMILARITIES = 9;

    private final List<Variant> variants;
    private final Comparison comparison;
    /** The variants that are compared with their next ones, and then those next ones. */
    private final int[] order;

    private final int places;
    private final int window;

    private PairKernel(List<Variant> variants, Comparison comparison, int[] order, int places, int window) {
        this.variants = variants;
        this.comparison = comparison;
        this.order = order;
        this.places = places;
        this.window = window;
    }

    /** Variants have the same shape if their spellings are equal but for numbers. */
    static int[] shapesOf(List<Variant> variants) {
        Map<List<String>, Integer> ids = new HashMap<>();
        return variants.stream()
                .mapToInt(variant -> ids.computeIfAbsent(
                        variant.spellings().stream().map(Spelling::unnumbered).toList(), unseen -> ids.size()))
                .toArray();
    }

    static List<Match> withinWindow(
            List<Variant> variants, int[] shapes, Comparison comparison, int[] order, int widest, Compute compute) {
        int window = Math.min(widest, order.length - 1);
        long bytesOfAVariant = (long) comparison.weights().size() * BYTES_OF_A_SPELLING + 2 * Integer.BYTES;
        int step = (int) Math.max(
                BLOCK,
                (compute.kernelBytes() - window * bytesOfAVariant) / (bytesOfAVariant + (long) window * Integer.BYTES));
        List<Match> matches = new ArrayList<>();
        for (int from = 0; from < order.length - 1; from += step) {
            int places = Math.min(step, order.length - 1 - from);
            int[] part = Arrays.copyOfRange(order, from, Math.min(order.length, from + places + window));
            matches.addAll(new PairKernel(variants, comparison, part, places, window).matches(shapes, compute));
        }
        return matches;
    }

    private List<Match> matches(int[] shapes, Compute compute) {
        int blocks = (places + BLOCK - 1) / BLOCK;
        int[] similarities = new int[blocks * window * BLOCK];
        compute.run(this, similarities.length, inputs(shapes, compute).writing(similarities));
        return compute
                .each(IntStream.range(0, blocks).boxed().toList(), block -> {
                    List<Match> matches = new ArrayList<>();
                    for (int item = block * window * BLOCK; item < (block + 1) * window * BLOCK; item++) {
                        if (similarities[item] > 0) {
                            int one = order[placeOf(item)];
                            int other = order[placeOf(item) + distanceOf(item)];
                            matches.add(new Match(Math.min(one, other), Math.max(one, other), similarities[item] - 1));
                        }
                    }
                    return matches;
                })
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private int placeOf(int item) {
        return item / BLOCK / window * BLOCK + item % BLOCK;
    }

    private int distanceOf(int item) {
        return item / BLOCK % window + 1;
    }

    private Buffers inputs(int[] shapes, Compute compute) {
        int fields = comparison.weights().size();
        int rows = order.length;
        int[] kept = new int[fields * rows];
        int[] whole = new int[kept.length];
        int[] starts = new int[kept.length];
        long[] letters = new long[kept.length];
        List<Integer> blocks =
                IntStream.range(0, (rows + BLOCK - 1) / BLOCK).boxed().toList();
        List<char[]> texts = compute.each(blocks, block -> {
            char[] text = {};
            for (int field = 0; field < fields; field++) {
                int start = text.length;
                List<Spelling> spellings = spellingsOf(block, field);
                text = Arrays.copyOf(
                        text,
                        start
                                + BLOCK
                                        * spellings.stream()
                                                .mapToInt(spelling ->
                                                        spelling.text().length())
                                                .max()
                                                .orElse(0));
                for (int lane = 0; lane < spellings.size(); lane++) {
                    Spelling spelling = spellings.get(lane);
                    int at = field * rows + block * BLOCK + lane;
                    kept[at] = spelling.text().length();
                    whole[at] = spelling.length();
                    letters[at] = spelling.letters();
                    starts[at] = start + lane;
                    for (int i = 0; i < kept[at]; i++) {
                        text[starts[at] + i * BLOCK] = spelling.text().charAt(i);
                    }
                }
            }
            return text;
        });
        CharBuffer all =
                CharBuffer.allocate(texts.stream().mapToInt(text -> text.length).sum());
        for (int row = 0; row < rows; row++) {
            for (int field = 0; field < fields; field++) {
                starts[field * rows + row] += all.position();
            }
            if ((row + 1) % BLOCK == 0 || row + 1 == rows) {
                all.put(texts.get(row / BLOCK));
            }
        }
        int[] settings = {
            rows, places, fields, (int) comparison.threshold(), comparison.ignoresNumbers() ? 1 : 0, window
        };
        return Buffers.reading(
                settings,
                comparison.weights().stream().mapToInt(Integer::intValue).toArray(),
                order,
                Arrays.stream(order).map(variant -> shapes[variant]).toArray(),
                kept,
                whole,
                letters,
                starts,
                all.array());
    }

    private List<Spelling> spellingsOf(int block, int field) {
        return Arrays.stream(order, block * BLOCK, Math.min(order.length, (block + 1) * BLOCK))
                .mapToObj(variant -> variants.get(variant).spellings().get(field))
                .toList();
    }

    @Override
    public String source() {
        return "#define " + comparison.measure().name() + "\n" + SOURCE;
    }

    /** Gives the similarity plus one, or zero. */
    @Override
    public void run(int item, Buffers buffers) {
        int place = placeOf(item);
        int next = place + distanceOf(item);
        if (place < places && next < order.length) {
            Variant lower = variants.get(Math.min(order[place], order[next]));
            Variant higher = variants.get(Math.max(order[place], order[next]));
            buffers.ints(SIMILARITIES)[item] = (int) (comparison.similarity(lower, higher) - Comparison.UNLIKE);
        }
    }
}
