package org.sal.modules.attackgraph;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Vulnerabilities;
import org.sal.modules.network.StepGraph;

/** Maps alerts to the steps that they could be, on any number of threads. */
final class StepMatcher {
    private final StepGraph graph;
    private final Environment environment;
    private final Matching matching;
    private final Map<Integer, Set<String>> placesBefore = new ConcurrentHashMap<>();

    StepMatcher(StepGraph graph, Environment environment, Matching matching) {
        this.graph = graph;
        this.environment = environment;
        this.matching = matching;
    }

    List<Match> match(Alert alert) {
        List<String> named = Vulnerabilities.of(alert, environment);
        if (matching.byVulnerability && named.isEmpty()) {
            return List.of();
        }
        List<Integer> steps = matching.byTarget
                ? graph.stepsOnTargets(alert, environment)
                : named.stream().flatMap(id -> graph.stepsUsing(id).stream()).toList();
        List<Integer> exact = steps.stream()
                .filter(step -> graph.node(step).vulnerability() != null
                        && named.contains(graph.node(step).vulnerability()))
                .toList();
        String source = alert.source() == null ? null : Vulnerabilities.hostName(alert.source(), environment);
        return (matching.byVulnerability || !exact.isEmpty() ? exact : steps)
                .stream()
                        .filter(step -> !matching.bySource || (source != null && canAttack(source, step)))
                        .map(step -> new Match(alert, step, source))
                        .toList();
    }

    private boolean canAttack(String source, int step) {
        Set<String> places = placesBefore.computeIfAbsent(step, graph::placesBefore);
        boolean described =
                environment.host(source).isPresent() || !graph.stepsOn(source).isEmpty();
        return places.contains(described ? source : StepGraph.placeOfNetwork(environment.networkOf(source)));
    }
}
