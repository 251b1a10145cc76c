package org.sal.tests;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Times;

/** Random events and settings for ROCK and QROCK, with the plain definition of their neighbours. */
record RandomEvents(List<Row> rows, boolean jaccard, int percent, List<Integer> require, int gapMinutes) {
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e");
    private static final int COMPARED = 4;
    private static final int NO_GAP = 0;
    private static final long BORDER_OF_EVERY_SLICE = 7680L * 64 * Times.HOUR;

    record Row(int minute, List<String> values) {}

    /** The rows are distinct, and sorted as ties are broken. Their times span several slices. */
    static RandomEvents of(Random random, List<String> values, int most) {
        int gap = random.nextInt(4) == 0 ? NO_GAP : random.nextInt(1, 6);
        int span = random.nextInt(1, 12);
        List<Row> rows = Stream.generate(() -> new Row(
                        64 * Math.max(1, gap) * random.nextInt(1, 3) + random.nextInt(-span, span),
                        Stream.generate(() -> values.get(random.nextInt(1 + random.nextInt(values.size()))))
                                .limit(NAMES.size())
                                .toList()))
                .limit(random.nextInt(2, most))
                .distinct()
                .sorted(Comparator.comparingInt(Row::minute).thenComparing(row -> String.join(",", row.values)))
                .toList();
        List<Row> all = new ArrayList<>(rows);
        all.add(new Row(9999, Collections.nCopies(NAMES.size(), "z")));
        return new RandomEvents(
                all,
                random.nextBoolean(),
                List.of(0, 25, 34, 50, 60, 75, 100).get(random.nextInt(7)),
                List.of(List.<Integer>of(), List.of(0), List.of(4), List.of(1, 4))
                        .get(random.nextInt(4)),
                gap);
    }

    String csv() {
        return csv(rows);
    }

    String shuffledCsv(Random random) {
        List<Row> shuffled = new ArrayList<>(rows);
        Collections.shuffle(shuffled, random);
        return csv(shuffled);
    }

    private static String csv(List<Row> rows) {
        return rows.stream()
                .map(row -> Times.iso(row.minute * Times.MINUTE + BORDER_OF_EVERY_SLICE) + ","
                        + String.join(",", row.values) + "\n")
                .collect(Collectors.joining("", "creation_time,a,b,c,d,e\n", ""));
    }

    String[] settings(String... more) {
        return Stream.concat(
                        Stream.of(
                                "fields=a,b,c,d",
                                "similarity=" + (jaccard ? "jaccard" : "equal"),
                                "threshold=" + percent / 100.0,
                                "require="
                                        + (require.isEmpty()
                                                ? "none"
                                                : require.stream()
                                                        .map(NAMES::get)
                                                        .collect(Collectors.joining(","))),
                                "gap=" + (gapMinutes == NO_GAP ? "none" : gapMinutes + "m")),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    boolean areNeighbours(int x, int y) {
        Row one = rows.get(x);
        Row other = rows.get(y);
        Set<String> shared = pairs(one);
        shared.retainAll(pairs(other));
        Set<String> all = pairs(one);
        all.addAll(pairs(other));
        return 100 * shared.size() >= percent * (jaccard ? Math.max(1, all.size()) : COMPARED)
                && require.stream().allMatch(field -> one.values.get(field).equals(other.values.get(field)))
                && (gapMinutes == NO_GAP || Math.abs(one.minute - other.minute) < gapMinutes);
    }

    private static Set<String> pairs(Row row) {
        return IntStream.range(0, COMPARED)
                .filter(field -> !row.values.get(field).isEmpty())
                .mapToObj(field -> field + "=" + row.values.get(field))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
