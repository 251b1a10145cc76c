package org.sal.modules.hmm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sal.api.AnalysisModule;
import org.sal.api.Context;
import org.sal.api.Parameter;
import org.sal.api.Result;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.network.StepGraph;

/**
 * Finds an attacker's likeliest paths with a hidden Markov model whose states are the steps of the attack graph, and
 * whose observations are alerts.
 *
 * <p>The default model is linear in the severe alerts, times the number of zones; see {@link Trails}. The published one
 * costs O(V + E) for every aggregate; see {@link Viterbi}.
 *
 * <p>An observation does not say where an alert came from, so severe noise inside, and several attacks at once, are
 * drawn into one path.
 */
public final class HmmModule implements AnalysisModule {
    public static final String ID = "hmm";

    private enum Model {
        DEFAULT,
        UNIFORM
    }

    private static final Parameter<Model> MODEL = Parameter.choice(
            "model",
            Model.DEFAULT,
            "The default ignores lesser alerts and decodes each outside source; uniform is the published model.");
    private static final Parameter<Integer> PATHS =
            Parameter.whole("paths", 100, 1, 100_000, "How many of the best paths become findings.");

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Finds an attacker's likeliest paths through the network, including steps that raised no alert.";
    }

    @Override
    public Reads reads() {
        return Reads.AGGREGATES;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(MODEL, PATHS);
    }

    @Override
    public Optional<String> lacks(Environment environment) {
        return StepGraph.lackedBy(environment);
    }

    @Override
    public Result run(Context context) {
        Environment environment = context.pool().environment();
        StepGraph graph = StepGraph.of(context);
        boolean published = context.get(MODEL) == Model.UNIFORM;
        List<Sequences.Sequence> sequences =
                context.compute().overAggregates(Alert.grouping(context), new Sequences(graph, environment, published));
        Result result = published
                ? UniformPath.find(
                        graph,
                        sequences.isEmpty() ? List.of() : sequences.get(0).observations(),
                        context)
                : new SourcePaths(graph, environment).find(sequences, context.get(PATHS), context.compute());
        List<String> notes = new ArrayList<>(graph.notes(environment));
        notes.addAll(result.notes());
        if (sequences.isEmpty()) {
            notes.add("No alert on a host of the graph is severe or names one of its vulnerabilities.");
        }
        return result.withNotes(notes);
    }
}
