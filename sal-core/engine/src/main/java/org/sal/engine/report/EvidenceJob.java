package org.sal.engine.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sal.api.Batch;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Finding;
import org.sal.api.MapReduce;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.engine.backends.Cluster;

/** Looks up evidence on a cluster, and lets the shuffle sort it by finding, file and line. */
record EvidenceJob(EvidenceFinder finder) implements MapReduce<Batch, EvidenceJob.Stretch, List<Long>, Long> {
    private static final int BITS_OF_A_STRETCH = 16;

    /** Takes one event of a finding, which goes by its place in the list. */
    interface Rows {
        void accept(int finding, String source, long line);
    }

    /** Some adjacent lines of a file, so that no value grows with a finding. */
    record Stretch(int finding, String source, long number) implements Comparable<Stretch> {
        @Override
        public int compareTo(Stretch other) {
            return Comparator.comparingInt(Stretch::finding)
                    .thenComparing(Stretch::source)
                    .thenComparingLong(Stretch::number)
                    .compare(this, other);
        }
    }

    static void run(List<Finding> findings, Snapshot events, Cluster cluster, Cluster.Watch watch, Rows rows) {
        Deque<Integer> listed = IntStream.range(0, findings.size())
                .filter(finding ->
                        !EvidenceFinder.listedIn(findings.get(finding)).isEmpty())
                .boxed()
                .collect(Collectors.toCollection(ArrayDeque::new));
        IntConsumer giveListedBefore = end -> {
            while (!listed.isEmpty() && listed.getFirst() < end) {
                int finding = listed.removeFirst();
                new TreeSet<>(EvidenceFinder.listedIn(findings.get(finding)))
                        .forEach(origin -> rows.accept(finding, origin.source(), origin.line()));
            }
        };
        if (listed.size() < findings.size()) {
            cluster.overEventsInOrder(
                    events.batches(), new EvidenceJob(new EvidenceFinder(findings)), watch, (stretch, lines) -> {
                        giveListedBefore.accept(stretch.finding);
                        lines.forEach(line -> rows.accept(stretch.finding, stretch.source, line));
                    });
        }
        giveListedBefore.accept(findings.size());
    }

    @Override
    public void map(Batch batch, BiConsumer<Stretch, List<Long>> emit) {
        for (EvidenceFinder.Hit hit : finder.hitsIn(batch)) {
            Origin origin = hit.origin();
            emit.accept(
                    new Stretch(hit.finding(), origin.source(), origin.line() >> BITS_OF_A_STRETCH),
                    new ArrayList<>(List.of(origin.line())));
        }
    }

    @Override
    public List<Long> combine(List<Long> first, List<Long> second) {
        first.addAll(second);
        return first;
    }

    @Override
    public void reduce(Stretch stretch, List<Long> lines, Consumer<Long> emit) {
        lines.stream().sorted().forEach(emit);
    }

    /** Its bytes sort as the stretches do. No file's name has a zero in it. */
    @Override
    public Codec<Stretch> keyCodec() {
        return Codec.of(
                (stretch, out) -> {
                    out.writeInt(stretch.finding);
                    out.writeChars(stretch.source + "\0");
                    out.writeLong(stretch.number);
                },
                in -> {
                    int finding = in.readInt();
                    StringBuilder source = new StringBuilder();
                    for (char next = in.readChar(); next != 0; next = in.readChar()) {
                        source.append(next);
                    }
                    return new Stretch(finding, source.toString(), in.readLong());
                });
    }

    @Override
    public Codec<List<Long>> valueCodec() {
        return Codecs.listOf(Codecs.LONG);
    }

    @Override
    public Codec<Long> resultCodec() {
        return Codecs.LONG;
    }
}
