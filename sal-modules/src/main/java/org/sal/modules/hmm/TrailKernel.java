package org.sal.modules.hmm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sal.api.Buffers;
import org.sal.api.Compute;
import org.sal.api.Kernel;
import org.sal.modules.common.Batches;
import org.sal.modules.network.Condensation;
import org.sal.modules.network.StepGraph;

/**
 * Viterbi's backward pass over many outside sources, one to an item. Its twin is {@link Trails}.
 *
 * <p>An entry is an observation taken as one step, from the last observation to the first. The longest sequences come
 * first, and the k-th entries of all lie side by side, so adjacent items read adjacent numbers and nothing is padded.
 */
final class TrailKernel implements Kernel {
    private static final String SOURCE = Kernel.sourceBeside(TrailKernel.class, "trails.cl");
    private static final int SCRATCH_OF_AN_ENTRY = Long.BYTES + 3 * Integer.BYTES;
    private static final int BYTES_OF_AN_ENTRY = SCRATCH_OF_AN_ENTRY + 3 * Long.BYTES + 8 * Integer.BYTES;

    private record Source(int index, List<Observation> observations, int entries) {}

    /** Takes an entry, and where it lies. */
    private interface Visitor {
        void accept(Observation observation, int step, int at);
    }

    private final StepGraph graph;
    private final Odds odds;
    private final InsideTrails inside;
    private final List<Source> sources;
    private final int[] startOfKth;
    private final int entries;

    private TrailKernel(StepGraph graph, Odds odds, InsideTrails inside, List<Source> sources) {
        this.graph = graph;
        this.odds = odds;
        this.inside = inside;
        this.sources = sources;
        startOfKth = new int[sources.get(0).entries + 1];
        for (int k = 0, having = sources.size(); k < sources.get(0).entries; k++) {
            while (sources.get(having - 1).entries <= k) {
                having--;
            }
            startOfKth[k + 1] = startOfKth[k] + having;
        }
        entries = startOfKth[sources.get(0).entries];
    }

    /** The best trail of each sequence, if any can be reached from the entry. */
    static List<Optional<Trail>> best(
            StepGraph graph, Odds odds, List<List<Observation>> sequences, Trails inside, Compute compute) {
        InsideTrails arrays = new InsideTrails(graph, inside);
        List<Source> longestFirst = IntStream.range(0, sequences.size())
                .mapToObj(index -> new Source(
                        index,
                        sequences.get(index),
                        sequences.get(index).stream()
                                .mapToInt(observation -> observation.steps().size())
                                .sum()))
                .sorted(Comparator.comparingInt(source -> -source.entries))
                .toList();
        List<Optional<Trail>> best = new ArrayList<>(Collections.nCopies(sequences.size(), Optional.empty()));
        for (List<Source> batch : Batches.of(
                longestFirst, source -> (long) BYTES_OF_AN_ENTRY * source.entries, compute.kernelBytes() / 2)) {
            List<Optional<Trail>> found = new TrailKernel(graph, odds, arrays, batch).decode(compute);
            IntStream.range(0, batch.size()).forEach(item -> best.set(batch.get(item).index, found.get(item)));
        }
        return best;
    }

    private List<Optional<Trail>> decode(Compute compute) {
        List<Integer> items = IntStream.range(0, sources.size()).boxed().toList();
        long[] path = new long[entries];
        int[] joins = new int[sources.size()];
        compute.run(
                this,
                sources.size(),
                inputs(items, compute)
                        .withScratch((long) SCRATCH_OF_AN_ENTRY * entries)
                        .writing(path, joins));
        return compute.each(items, item -> {
            List<Trail> trail =
                    new ArrayList<>(Collections.singleton(joins[item] == 0 ? null : inside.get(joins[item] - 1)));
            forEachEntry(item, (observation, step, at) -> {
                if (path[at] != 0) {
                    trail.set(0, new Trail(observation, step, trail.get(0), path[at]));
                }
            });
            return Optional.ofNullable(trail.get(0));
        });
    }

    private void forEachEntry(int item, Visitor visitor) {
        List<Observation> observations = sources.get(item).observations;
        int k = 0;
        for (int i = observations.size() - 1; i >= 0; i--) {
            for (int step : observations.get(i).steps()) {
                visitor.accept(observations.get(i), step, startOfKth[k++] + item);
            }
        }
    }

    /** Each item keeps its best trails in slots: one for each of its steps, and one for each of its zones in their order. */
    private Buffers inputs(List<Integer> items, Compute compute) {
        Condensation zones = graph.zones();
        long[] times = new long[entries];
        long[] gains = new long[entries];
        int[] steps = new int[entries];
        int[] stepSlots = new int[entries];
        int[] zoneSlots = new int[entries];
        int[] zoneOfSlot = new int[entries];
        int[] stepCounts = new int[entries];
        List<Integer> zoneCounts = compute.each(items, item -> {
            int[] own = sources.get(item).observations.stream()
                    .flatMap(observation -> observation.steps().stream())
                    .distinct()
                    .mapToInt(Integer::intValue)
                    .sorted()
                    .toArray();
            int[] ownZones =
                    Arrays.stream(own).map(zones::zoneOf).sorted().distinct().toArray();
            IntStream.range(0, ownZones.length).forEach(slot -> zoneOfSlot[startOfKth[slot] + item] = ownZones[slot]);
            forEachEntry(item, (observation, step, at) -> {
                times[at] = observation.time();
                gains[at] = odds.gain(observation);
                steps[at] = step;
                stepSlots[at] = Arrays.binarySearch(own, step);
                zoneSlots[at] = Arrays.binarySearch(ownZones, zones.zoneOf(step));
                stepCounts[at] = observation.steps().size();
            });
            return ownZones.length;
        });
        int words = (zones.zones() + Long.SIZE - 1) / Long.SIZE;
        return Buffers.reading(
                new int[] {entries, graph.size(), words, zones.zoneOf(StepGraph.START)},
                IntStream.range(0, graph.size()).map(zones::zoneOf).toArray(),
                IntStream.range(0, graph.size()).mapToLong(odds::move).toArray(),
                IntStream.range(0, zones.zones())
                        .boxed()
                        .flatMapToLong(zone -> Arrays.stream(
                                Arrays.copyOf(zones.zonesFrom(zone).toLongArray(), words)))
                        .toArray(),
                inside.starts,
                inside.times,
                inside.odds,
                inside.ids(),
                sources.stream().mapToInt(Source::entries).toArray(),
                zoneCounts.stream().mapToInt(Integer::intValue).toArray(),
                startOfKth,
                times,
                gains,
                steps,
                stepCounts,
                stepSlots,
                zoneSlots,
                zoneOfSlot);
    }

    @Override
    public String source() {
        return SOURCE;
    }

    /** Gives the odds at each entry of the best trail, and the inside trail that it joins, plus one. */
    @Override
    public void run(int item, Buffers buffers) {
        long[] path = buffers.longs(buffers.arguments().size() - 2);
        int[] joins = buffers.ints(buffers.arguments().size() - 1);
        IdentityHashMap<Observation, Trail> taken = new IdentityHashMap<>();
        Trail rest = new Trails(graph, odds, sources.get(item).observations, inside.trails).best();
        for (Observation observation : sources.get(item).observations) {
            if (rest != null && rest.observation.equals(observation)) {
                taken.put(observation, rest);
                rest = rest.next;
            }
        }
        joins[item] = rest == null ? 0 : inside.idOf(rest) + 1;
        forEachEntry(item, (observation, step, at) -> {
            Trail trail = taken.get(observation);
            path[at] = trail != null && trail.step == step ? trail.odds : 0;
        });
    }
}
