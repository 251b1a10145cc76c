package org.sal.modules.attackgraph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.AnalysisModule;
import org.sal.api.Context;
import org.sal.api.Finding;
import org.sal.api.Parameter;
import org.sal.api.Result;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.network.AttackPath;
import org.sal.modules.network.StepGraph;

/**
 * Finds chains of alerts that the attack graph allows (Roschke, Cheng and Meinel, 2011).
 *
 * <p>Alerts are mapped to steps, and one sweep through time keeps the heaviest chain into each zone of the condensed
 * graph. That costs O(zones + their edges) per matched aggregate, and compares no pairs.
 *
 * <p>It sees only what the environment describes, and it joins unrelated attacks that happen to be in the right order.
 */
public final class AttackGraphModule implements AnalysisModule {
    public static final String ID = "attack-graph";

    private static final Parameter<Matching> MATCH =
            Parameter.choice("match", Matching.CVE_TARGET, "What of an alert must agree with a step of the graph.");
    private static final Parameter<Integer> CHAINS =
            Parameter.whole("chains", 200, 1, 100_000, "How many of the heaviest chains become findings.");

    /** Chains of one attacker over the same steps are one finding. */
    private record Route(List<Integer> steps, @Nullable String attacker) {}

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Finds chains of alerts that the network allows, with unseen and likely next steps.";
    }

    @Override
    public Reads reads() {
        return Reads.AGGREGATES;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(MATCH, CHAINS);
    }

    @Override
    public Optional<String> lacks(Environment environment) {
        return StepGraph.lackedBy(environment);
    }

    @Override
    public Result run(Context context) {
        Environment environment = context.pool().environment();
        StepGraph graph = StepGraph.of(context);
        StepMatcher matcher = new StepMatcher(graph, environment, context.get(MATCH));
        List<Match> matches = new ArrayList<>();
        context.compute()
                .each(
                        context.aggregates(Alert.grouping(context)),
                        aggregate -> Alert.isAlert(aggregate) ? matcher.match(Alert.of(aggregate)) : List.<Match>of())
                .forEach(matches::addAll);

        List<List<Chains.Link>> routes = heaviestRoutes(Chains.of(graph, matches), context.get(CHAINS) + 1);
        List<String> notes = new ArrayList<>(graph.notes(environment));
        if (routes.size() > context.get(CHAINS)) {
            routes = routes.subList(0, context.get(CHAINS));
            notes.add("Only the " + Words.count(routes.size(), "heaviest chain")
                    + " are findings; attack-graph.chains sets how many.");
        }
        if (matches.isEmpty()) {
            notes.add("No alert matches a step of the graph."
                    + (context.get(MATCH).byVulnerability
                            ? " Rule files given with --env tell alerts' CVEs; or match by hosts, with --set attack-graph.match=source-target."
                            : ""));
        }
        return Result.of(context.compute().each(routes, ends -> toFinding(graph, environment, ends)))
                .withNotes(notes);
    }

    /** The chains that nothing extends, by route. An alert that could be several steps counts as the best of them. */
    private static List<List<Chains.Link>> heaviestRoutes(List<Chains.Link> links, int most) {
        Set<Alert> used = Collections.newSetFromMap(new IdentityHashMap<>());
        links.stream()
                .map(Chains.Link::previous)
                .filter(Objects::nonNull)
                .forEach(link -> used.add(link.match().alert()));
        Map<Route, List<Chains.Link>> routes = new LinkedHashMap<>();
        for (Chains.Link end : links.stream()
                .sorted(Comparator.comparingLong(link -> -link.weight()))
                .toList()) {
            if (used.add(end.match().alert())) {
                List<Match> chain = matchesOf(end);
                Route route = new Route(
                        chain.stream().map(Match::step).toList(),
                        chain.size() > 1 ? chain.get(0).source() : null);
                if (routes.size() < most || routes.containsKey(route)) {
                    routes.computeIfAbsent(route, unseen -> new ArrayList<>()).add(end);
                }
            }
        }
        return List.copyOf(routes.values());
    }

    private static List<Match> matchesOf(Chains.Link end) {
        List<Match> chain = new ArrayList<>();
        for (Chains.Link link = end; link != null; link = link.previous()) {
            chain.add(link.match());
        }
        Collections.reverse(chain);
        return chain;
    }

    private static Finding toFinding(StepGraph graph, Environment environment, List<Chains.Link> ends) {
        List<List<Match>> chains =
                ends.stream().map(AttackGraphModule::matchesOf).toList();
        List<AttackPath.Visit> visits = IntStream.range(0, chains.get(0).size())
                .mapToObj(place -> new AttackPath.Visit(
                        chains.get(0).get(place).step(),
                        chains.stream()
                                .map(chain -> chain.get(place).alert())
                                .distinct()
                                .toList()))
                .toList();
        long weight = ends.get(0).weight();
        long worth = visits.stream()
                .mapToLong(visit ->
                        Chains.WEIGHT_PER_WORTH * graph.node(visit.step()).worth())
                .sum();
        String continuity =
                weight == worth ? "" : ", and " + (weight - worth) + " for alerts that come from the host before";
        return new AttackPath(graph, environment, visits)
                .toFinding(
                        (double) weight,
                        "Scored " + worth + " for the value of the hosts of "
                                + Words.count(visits.size(), "observed step") + continuity + ".");
    }
}
