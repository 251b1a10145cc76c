package org.sal.modules.duplicates;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.sal.api.Compute;
import org.sal.api.Context;

/** Chooses which variants to compare, and compares them on all cores or on a device. */
record PairFinder(List<Variant> variants, Comparison comparison, Context context) {
    static final int MOST_FOR_ALL_PAIRS = 1000;

    List<Match> allPairs() {
        return withinWindow(List.of(IntStream.range(0, variants.size()).toArray()), variants.size());
    }

    /** Sorting by the reversed text too brings together what differs at its start. */
    List<Match> sortedNeighbours(int fields, int window) {
        List<int[]> orders = new ArrayList<>();
        for (int field = 0; field < fields; field++) {
            int sortedBy = field;
            List<String> texts = variants.stream()
                    .map(variant -> variant.spellings().get(sortedBy).text())
                    .toList();
            List<String> reversed = texts.stream()
                    .map(text -> new StringBuilder(text).reverse().toString())
                    .toList();
            orders.addAll(context.compute().each(List.of(texts, reversed), PairFinder::sortedOrder));
        }
        return withinWindow(orders, window);
    }

    private static int[] sortedOrder(List<String> texts) {
        return IntStream.range(0, texts.size())
                .boxed()
                .sorted(Comparator.comparing(texts::get))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private List<Match> withinWindow(List<int[]> orders, int window) {
        Compute compute = context.compute();
        long pairs = (long) orders.size() * variants.size() * Math.min(window, variants.size() / 2);
        if (!compute.offload(pairs * comparison.measure().nanos())) {
            return orders.stream()
                    .flatMap(order -> onThreads(order, window).stream())
                    .toList();
        }
        int[] shapes = PairKernel.shapesOf(variants);
        return orders.stream()
                .flatMap(
                        order -> PairKernel.withinWindow(variants, shapes, comparison, order, window, compute).stream())
                .toList();
    }

    private List<Match> onThreads(int[] order, int window) {
        return context
                .compute()
                .each(IntStream.range(0, order.length).boxed().toList(), place -> {
                    List<Match> matches = new ArrayList<>();
                    for (int next = place + 1; next < order.length && next <= place + window; next++) {
                        int lower = Math.min(order[place], order[next]);
                        int higher = Math.max(order[place], order[next]);
                        long similarity = comparison.similarity(variants.get(lower), variants.get(higher));
                        if (similarity != Comparison.UNLIKE) {
                            matches.add(new Match(lower, higher, similarity));
                        }
                    }
                    return matches;
                })
                .stream()
                .flatMap(List::stream)
                .toList();
    }
}
