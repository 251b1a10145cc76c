package org.sal.modules.hmm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.Compute;
import org.sal.api.Finding;
import org.sal.api.Result;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Vulnerabilities;
import org.sal.modules.network.AttackPath;
import org.sal.modules.network.StepGraph;

/** The default model: one path for each outside source, and one finding for all paths with the same inner steps. */
final class SourcePaths {
    /** The odds, as a natural logarithm, at which likelihood adds half a step to the score. */
    private static final double HALF_A_STEP = 50;

    /** A path's own observations, then the trail inside that it joins. */
    private record Decoded(
            Trail whole, List<Trail> border, @Nullable Trail inner) {
        Object identity() {
            return inner != null
                    ? inner
                    : border.stream().map(trail -> trail.step).distinct().toList();
        }
    }

    private final StepGraph graph;
    private final Environment environment;
    private final Odds odds;

    SourcePaths(StepGraph graph, Environment environment) {
        this.environment = environment;
        this.graph = graph;
        odds = new Odds(graph);
    }

    Result find(List<Sequences.Sequence> sequences, int most, Compute compute) {
        List<Observation> fromInside = sequences.stream()
                .filter(sequence -> sequence.source().equals(Sequences.INSIDE))
                .findFirst()
                .map(Sequences.Sequence::observations)
                .orElse(List.of());
        Trails inside = new Trails(graph, odds, fromInside, null);
        List<Decoded> paths = new ArrayList<>();
        Iterator<Optional<Trail>> ofSources =
                bestOfSources(sequences, inside, compute).iterator();
        for (Sequences.Sequence sequence : sequences) {
            // The inside's own best path stands for an attacker whose way in went unseen.
            (sequence.source().equals(Sequences.INSIDE) ? Optional.ofNullable(inside.best()) : ofSources.next())
                    .ifPresent(whole -> paths.add(decoded(sequence, whole)));
        }
        paths.sort(Comparator.<Decoded>comparingInt(path -> -path.whole.visits)
                .thenComparingLong(path -> -path.whole.odds)
                .thenComparingLong(path -> -path.whole.observation.time()));
        Map<Object, List<Decoded>> alike = new LinkedHashMap<>();
        paths.forEach(path -> alike.computeIfAbsent(path.identity(), unseen -> new ArrayList<>())
                .add(path));
        List<Finding> findings =
                compute.each(alike.values().stream().limit(most).toList(), this::toFinding);
        return Result.of(findings)
                .withNotes(
                        alike.size() <= most
                                ? List.of()
                                : List.of("Only the best " + Words.number(most) + " of "
                                        + Words.count(alike.size(), "path")
                                        + " are findings; hmm.paths sets how many."));
    }

    /** Filling the kernel's buffers takes as long as the kernel saves, so it announces no work that would pay. */
    private List<Optional<Trail>> bestOfSources(List<Sequences.Sequence> sequences, Trails inside, Compute compute) {
        List<List<Observation>> sources = sequences.stream()
                .filter(sequence -> !sequence.source().equals(Sequences.INSIDE))
                .map(Sequences.Sequence::observations)
                .toList();
        return compute.offload(0)
                ? TrailKernel.best(graph, odds, sources, inside, compute)
                : compute.each(sources, source -> Optional.ofNullable(new Trails(graph, odds, source, inside).best()));
    }

    private static Decoded decoded(Sequences.Sequence sequence, Trail whole) {
        boolean outside = !sequence.source().equals(Sequences.INSIDE);
        List<Trail> border = new ArrayList<>();
        Trail rest = whole;
        for (;
                outside
                        && rest != null
                        && sequence.source().equals(rest.observation.alert().source());
                rest = rest.next) {
            border.add(rest);
        }
        return new Decoded(whole, border, rest);
    }

    private boolean continuesFromItsBorder(Decoded path) {
        String source = path.inner == null || path.border.isEmpty()
                ? null
                : path.inner.observation.alert().source();
        return source != null
                && graph.stepsOn(Vulnerabilities.hostName(source, environment))
                        .contains(path.border.get(path.border.size() - 1).step);
    }

    /** Of the sources that could have led inside, it names the last to hit the host that the inner steps come from. */
    private Finding toFinding(List<Decoded> paths) {
        Decoded named = Collections.max(
                paths,
                Comparator.comparing(this::continuesFromItsBorder)
                        .thenComparingLong(path -> path.inner == null || path.border.isEmpty()
                                ? Long.MIN_VALUE
                                : path.border
                                        .get(path.border.size() - 1)
                                        .observation
                                        .time()));
        Trail best = named.whole;
        List<AttackPath.Visit> visits = new ArrayList<>();
        for (Trail trail = best; trail != null; trail = trail.next) {
            visit(visits, trail.step, trail.observation.alert());
        }
        // Other sources' ways in, wherever they lie on the border, are evidence for the first step.
        paths.stream()
                .filter(path -> !path.equals(named))
                .flatMap(path -> path.border.stream())
                .forEach(trail -> visits.get(0).alerts().add(trail.observation.alert()));
        long sources = paths.stream().filter(path -> !path.border.isEmpty()).count();
        return toFinding(
                graph,
                environment,
                visits,
                (double) (paths.stream()
                                        .mapToLong(path -> path.whole.odds)
                                        .max()
                                        .orElseThrow()
                                + odds.move(StepGraph.START))
                        / Logs.ONE,
                sources > 1
                        ? " Any of " + Words.number(sources)
                                + " outside sources could have begun it, and the alerts of all are evidence."
                        : "");
    }

    /** Adds an alert to the last visit if that is to the same step. */
    static void visit(List<AttackPath.Visit> visits, int step, Alert alert) {
        if (visits.isEmpty() || visits.get(visits.size() - 1).step() != step) {
            visits.add(new AttackPath.Visit(step, new ArrayList<>()));
        }
        visits.get(visits.size() - 1).alerts().add(alert);
    }

    /** The score's whole part is the number of distinct observed steps, and its fraction grows with the odds. */
    static Finding toFinding(
            StepGraph graph, Environment environment, List<AttackPath.Visit> visits, double logOdds, String remark) {
        long steps = visits.stream().map(AttackPath.Visit::step).distinct().count();
        double fraction = Math.max(logOdds, 0) / (Math.max(logOdds, 0) + HALF_A_STEP);
        return new AttackPath(graph, environment, visits)
                .toFinding(
                        (steps * 1_000_000 + (long) (fraction * 1_000_000)) / 1e6,
                        "Ranked by its " + Words.count(steps, "distinct observed step") + ", then by its log odds of "
                                + Words.number(Math.round(logOdds)) + " against chance." + remark);
    }
}
