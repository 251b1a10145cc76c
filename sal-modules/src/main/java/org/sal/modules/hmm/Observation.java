package org.sal.modules.hmm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Severity;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Vulnerabilities;
import org.sal.modules.network.StepGraph;

/** An alert as the model sees it, with the steps that would explain it. */
record Observation(Alert alert, Kind kind, List<Integer> steps) {
    static final Codec<Observation> CODEC = Codec.of(
            (observation, out) -> {
                Codecs.AGGREGATE.write(observation.alert.aggregate(), out);
                Codecs.TEXT.write(observation.kind.name(), out);
                Codecs.listOf(Codecs.LONG)
                        .write(observation.steps.stream().map(Long::valueOf).toList(), out);
            },
            in -> new Observation(
                    Alert.of(Codecs.AGGREGATE.read(in)),
                    Kind.valueOf(Codecs.TEXT.read(in)),
                    Codecs.listOf(Codecs.LONG).read(in).stream()
                            .map(Long::intValue)
                            .toList()));

    /** How strongly an alert points to its steps. */
    enum Kind {
        /** It names a vulnerability that its target has. */
        EXPLOIT(0.6),
        /** It is severe, and nothing says that it cannot work. */
        ATTACK(0.3),
        OTHER(0.1);

        /** The chance that a step shows itself in this way. */
        final double probability;

        Kind(double probability) {
            this.probability = probability;
        }
    }

    /** Null if the alert is not on a host of the graph. */
    static @Nullable Observation of(Alert alert, StepGraph graph, Environment environment) {
        List<Integer> steps = graph.stepsOnTargets(alert, environment);
        if (steps.isEmpty()) {
            return null;
        }
        List<String> named = Vulnerabilities.of(alert, environment);
        List<Integer> exploited = named.isEmpty()
                ? List.of()
                : steps.stream()
                        .filter(step -> graph.node(step).vulnerability() != null
                                && named.contains(graph.node(step).vulnerability()))
                        .toList();
        if (!exploited.isEmpty()) {
            return new Observation(alert, Kind.EXPLOIT, exploited);
        }
        boolean severe = alert.severity() == Severity.HIGH || alert.severity() == Severity.CRITICAL;
        boolean futile = !named.isEmpty()
                && Vulnerabilities.exposure(alert, environment) == Vulnerabilities.Exposure.NOT_VULNERABLE;
        return new Observation(alert, severe && !futile ? Kind.ATTACK : Kind.OTHER, steps);
    }

    long time() {
        return alert.first();
    }
}
