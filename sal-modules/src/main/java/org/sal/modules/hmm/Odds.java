package org.sal.modules.hmm;

import java.util.Arrays;
import org.sal.modules.network.Condensation;
import org.sal.modules.network.StepGraph;

/**
 * The default model's probabilities, as logarithms relative to an observation that no step explains. Staying is free,
 * and each step that can be reached is an equally likely move.
 */
final class Odds {
    private final Condensation zones;
    private final long unrelated;
    private final long[] moveFromZone;

    Odds(StepGraph graph) {
        zones = graph.zones();
        unrelated = Logs.of(unrelatedProbability(graph));
        moveFromZone = Arrays.stream(Viterbi.reachableStates(zones, graph.steps()))
                .mapToLong(count -> Logs.of(1.0 / Math.max(count, 1)))
                .toArray();
    }

    /** Small enough that one fitting alert pays for a move in a graph of any size. */
    static double unrelatedProbability(StepGraph graph) {
        return 0.001 / (graph.steps().size() + 1);
    }

    long gain(Observation observation) {
        return Logs.of(observation.kind().probability) - unrelated;
    }

    long move(int from) {
        return moveFromZone[zones.zoneOf(from)];
    }
}
