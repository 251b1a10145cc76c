package org.sal.modules.hmm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.sal.modules.network.Condensation;

/**
 * The likeliest states behind a sequence, where each state goes to any that it can reach, itself too (Viterbi, 1967).
 *
 * <p>The closure is never built. All ways out of a state are equally likely, so the best way into a zone is a running
 * maximum over the condensed graph: O(V + E) a step. Only every √T-th step's scores are kept, and the steps between are
 * computed again on the way back. Of equal ways it takes the last predecessor and the first final state.
 */
final class Viterbi {
    /** Adds the logarithm of an observation's probability to each state's score. */
    interface Emissions {
        void add(int time, long[] scores);
    }

    record Decoding(List<Integer> states, long logProbability) {}

    private final Condensation zones;
    private final int[] zoneOfState;
    private final long[] leaving;

    /** The states are some of the graph's nodes. */
    Viterbi(Condensation zones, List<Integer> nodeOfState) {
        this.zones = zones;
        zoneOfState = nodeOfState.stream().mapToInt(zones::zoneOf).toArray();
        int[] reachable = reachableStates(zones, nodeOfState);
        leaving = Arrays.stream(zoneOfState)
                .mapToLong(zone -> Logs.of(1.0 / reachable[zone]))
                .toArray();
    }

    /** For each zone, how many states can be reached from it. */
    static int[] reachableStates(Condensation zones, List<Integer> nodeOfState) {
        int[] inZone = new int[zones.zones()];
        nodeOfState.forEach(node -> inZone[zones.zoneOf(node)]++);
        return IntStream.range(0, inZone.length)
                .map(zone -> zones.zonesFrom(zone).stream()
                        .map(reached -> inZone[reached])
                        .sum())
                .toArray();
    }

    /** Every state is equally likely at first. The length must be above zero. */
    Decoding decode(int length, Emissions emissions, IntConsumer progress) {
        int stride = (int) Math.ceil(Math.sqrt(length));
        long[] scores = new long[zoneOfState.length];
        Arrays.fill(scores, Logs.of(1.0 / scores.length));
        emissions.add(0, scores);
        List<long[]> checkpoints = new ArrayList<>();
        int[][] cameFrom = new int[stride][zones.zones()];
        for (int time = 0; time < length - 1; time++) {
            if (time % stride == 0) {
                progress.accept(time / 2);
                checkpoints.add(scores.clone());
            }
            advance(scores, cameFrom[0]);
            emissions.add(time + 1, scores);
        }
        int[] states = new int[length];
        for (int state = 1; state < scores.length; state++) {
            if (scores[state] > scores[states[length - 1]]) {
                states[length - 1] = state;
            }
        }
        for (int block = checkpoints.size() - 1; block >= 0; block--) {
            int start = block * stride;
            int end = Math.min(start + stride, length - 1);
            progress.accept(length - start / 2);
            for (int time = start; time < end; time++) {
                advance(checkpoints.get(block), cameFrom[time - start]);
                emissions.add(time + 1, checkpoints.get(block));
            }
            for (int time = end - 1; time >= start; time--) {
                states[time] = cameFrom[time - start][zoneOfState[states[time + 1]]];
            }
        }
        return new Decoding(Arrays.stream(states).boxed().toList(), scores[states[length - 1]]);
    }

    private void advance(long[] scores, int[] cameFrom) {
        long[] best = new long[cameFrom.length];
        Arrays.fill(best, Long.MIN_VALUE);
        Arrays.fill(cameFrom, -1);
        for (int state = 0; state < scores.length; state++) {
            long score = scores[state] + leaving[state];
            if (score >= best[zoneOfState[state]]) {
                best[zoneOfState[state]] = score;
                cameFrom[zoneOfState[state]] = state;
            }
        }
        for (int zone = 0; zone < best.length; zone++) {
            for (int before : zones.zonesBefore(zone)) {
                if (best[before] > best[zone] || (best[before] == best[zone] && cameFrom[before] > cameFrom[zone])) {
                    best[zone] = best[before];
                    cameFrom[zone] = cameFrom[before];
                }
            }
        }
        for (int state = 0; state < scores.length; state++) {
            scores[state] = best[zoneOfState[state]];
        }
    }
}
