package org.sal.modules.hmm;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.sal.api.Context;
import org.sal.api.Result;
import org.sal.modules.network.AttackPath;
import org.sal.modules.network.StepGraph;

/** The published model: one sequence of all alerts, and each edge of the closure has 1/outdegree, self-loops too. */
final class UniformPath {
    private UniformPath() {}

    static Result find(StepGraph graph, List<Observation> sequence, Context context) {
        if (sequence.isEmpty()) {
            return Result.of(List.of());
        }
        Odds odds = new Odds(graph);
        int[] stateOfNode = new int[graph.size()];
        IntStream.range(0, graph.steps().size())
                .forEach(state -> stateOfNode[graph.steps().get(state)] = state);
        // An unrelated observation's small probability is the same in every state, so only the difference is added.
        Viterbi.Decoding decoding = new Viterbi(graph.zones(), graph.steps())
                .decode(
                        sequence.size(),
                        (time, scores) -> {
                            long gain = odds.gain(sequence.get(time));
                            sequence.get(time).steps().forEach(step -> scores[stateOfNode[step]] += gain);
                        },
                        done -> context.progress(done, sequence.size()));
        List<AttackPath.Visit> visits = new ArrayList<>();
        for (int time = 0; time < sequence.size(); time++) {
            Integer step = graph.steps().get(decoding.states().get(time));
            if (sequence.get(time).steps().contains(step)) {
                SourcePaths.visit(visits, step, sequence.get(time).alert());
            }
        }
        return Result.of(
                visits.isEmpty()
                        ? List.of()
                        : List.of(SourcePaths.toFinding(
                                graph,
                                context.pool().environment(),
                                visits,
                                (double) decoding.logProbability() / Logs.ONE,
                                "")));
    }
}
