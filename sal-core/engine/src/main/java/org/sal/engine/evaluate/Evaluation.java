package org.sal.engine.evaluate;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Finding;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.api.Value;
import org.sal.engine.Workers;
import org.sal.engine.jobs.ModuleRun;
import org.sal.engine.report.EvidenceFinder;

/**
 * How well a module's best findings show the labelled attack. A finding is pure if at least half of it is attack.
 *
 * @param steps the share of attack steps that lie, by half or more, in pure findings
 * @param chain the share that the best single pure finding holds
 * @param quiet the share of benign units that the findings leave out
 */
public record Evaluation(
        String module, double steps, double chain, double quiet, List<Step> attackSteps, List<Shown> findings) {
    /** A flood that lasts for days must not excuse the benign alerts beside it. */
    private static final int MOST_UNITS_OF_A_STEP = 50;

    private static final double ROUNDING = 1e-9;

    /**
     * One labelled step.
     *
     * @param share how much of it lies in pure findings
     * @param ranks the findings that hold any of it
     * @param mostly its most frequent signature and target
     */
    public record Step(String label, int units, double share, boolean found, List<Integer> ranks, String mostly) {}

    /** One finding, with its units. */
    public record Shown(int rank, String title, double score, double attackUnits, double benignUnits, boolean pure) {}

    /** As saved by {@code --output json}. */
    public record Report(List<Evaluation> evaluations) {}

    /** For each of the modules that were asked for. */
    public static List<Evaluation> of(List<ModuleRun> runs, int top, Snapshot events, Labels labels, Workers workers) {
        List<ModuleRun> requested = runs.stream().filter(ModuleRun::requested).toList();
        List<List<List<Origin>>> evidence = requested.stream()
                .map(run -> EvidenceFinder.find(run.top(top), events, workers))
                .toList();
        Units units = new Units(
                events,
                labels,
                evidence.stream().flatMap(List::stream).flatMap(List::stream).collect(Collectors.toSet()));
        return IntStream.range(0, requested.size())
                .mapToObj(i -> of(requested.get(i).module(), requested.get(i).top(top), evidence.get(i), units))
                .toList();
    }

    private static Evaluation of(String module, List<Finding> findings, List<List<Origin>> evidence, Units units) {
        SortedMap<String, List<Units.Unit>> steps = units.all();
        int benign = steps.getOrDefault(Labels.BENIGN, List.of()).size();
        steps.keySet().removeAll(Set.of(Labels.BENIGN, Labels.NEUTRAL));
        List<Map<String, Double>> weights =
                evidence.stream().map(events -> weigh(events, units)).toList();
        List<Shown> shown = new ArrayList<>();
        Set<Origin> inPure = new HashSet<>();
        long chain = 0;
        for (int i = 0; i < findings.size(); i++) {
            Map<String, Double> weight = weights.get(i);
            double attack = steps.keySet().stream()
                    .mapToDouble(step -> Math.min(MOST_UNITS_OF_A_STEP, weight.getOrDefault(step, 0.0)))
                    .sum();
            double harmless = weight.getOrDefault(Labels.BENIGN, 0.0);
            boolean pure = attack > 0 && attack >= harmless - ROUNDING;
            shown.add(new Shown(
                    i + 1, findings.get(i).title(), findings.get(i).score(), rounded(attack), rounded(harmless), pure));
            if (pure) {
                inPure.addAll(evidence.get(i));
                chain = Math.max(
                        chain,
                        steps.entrySet().stream()
                                .filter(step -> isHeld(shareOf(step, weight)))
                                .count());
            }
        }
        Map<String, Double> found = weigh(inPure, units);
        List<Step> told = steps.entrySet().stream()
                .map(step -> stepOf(step, shareOf(step, found), weights))
                .toList();
        long benignShown = evidence.stream()
                .flatMap(List::stream)
                .map(units::of)
                .filter(unit -> unit.label.equals(Labels.BENIGN))
                .distinct()
                .count();
        return new Evaluation(
                module,
                share(told.stream().filter(Step::found).count(), told.size()),
                share(chain, told.size()),
                share(benign - benignShown, benign),
                told,
                shown);
    }

    /** How many units of each label the events make up. */
    private static Map<String, Double> weigh(Collection<Origin> events, Units units) {
        Map<String, Double> weight = new HashMap<>();
        events.stream()
                .collect(Collectors.groupingBy(units::of, Collectors.counting()))
                .forEach((unit, count) -> weight.merge(unit.label, (double) count / unit.events, Double::sum));
        return weight;
    }

    private static double shareOf(Map.Entry<String, List<Units.Unit>> step, Map<String, Double> weight) {
        return weight.getOrDefault(step.getKey(), 0.0) / step.getValue().size();
    }

    private static boolean isHeld(double share) {
        return share >= 0.5 - ROUNDING;
    }

    private static Step stepOf(
            Map.Entry<String, List<Units.Unit>> step, double share, List<Map<String, Double>> weights) {
        Map<String, Long> kinds = step.getValue().stream()
                .map(unit -> Stream.of(unit.kind.get(0), unit.kind.get(2))
                        .filter(Objects::nonNull)
                        .map(Value::text)
                        .collect(Collectors.joining(" on ")))
                .collect(Collectors.groupingBy(text -> text, TreeMap::new, Collectors.counting()));
        return new Step(
                step.getKey(),
                step.getValue().size(),
                rounded(share),
                isHeld(share),
                IntStream.rangeClosed(1, weights.size())
                        .filter(rank -> weights.get(rank - 1).containsKey(step.getKey()))
                        .boxed()
                        .toList(),
                Collections.max(kinds.entrySet(), Map.Entry.comparingByValue()).getKey());
    }

    /** Of nothing, nothing is missed. */
    private static double share(long part, long whole) {
        return whole == 0 ? 1 : rounded((double) part / whole);
    }

    private static double rounded(double number) {
        return Math.round(number * 1e6) / 1e6;
    }
}
