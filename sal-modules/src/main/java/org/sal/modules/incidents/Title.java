package org.sal.modules.incidents;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.sal.api.Words;
import org.sal.modules.common.Phrases;
import org.sal.modules.prerequisites.AlertType;

/** Says who did what to whom: the stages of an attack by their plain names if it has several, or else its main signature. */
final class Title {
    private static final int MOST_STAGES = 3;
    private static final int TIMES_WEAKER_THAN_BEST = 10;
    private static final List<AlertType.Stage> LATEST_FIRST = List.of(
            AlertType.Stage.ACTION, AlertType.Stage.ACCESS, AlertType.Stage.ATTEMPT, AlertType.Stage.RECONNAISSANCE);

    private Title() {}

    /** The steps come with the most points first. */
    static String of(List<Clue> clues, List<Step> steps, Hosts hosts) {
        List<Step> stages = stages(steps);
        if (stages.size() < 2) {
            return parties(clues, steps.get(0), " to ", steps, hosts) + ": " + signature(steps);
        }
        return parties(clues, stages.get(stages.size() - 1), " against ", steps, hosts) + ": "
                + stages.stream().map(Title::typeOf).collect(Collectors.joining(", then "));
    }

    private static String parties(List<Clue> clues, Step main, String direction, List<Step> steps, Hosts hosts) {
        // An attacker's host gets alerts too, on the answers. It has acted before that.
        Set<String> victims = new HashSet<>(Set.of(main.best().host()));
        Set<String> acted = new HashSet<>();
        for (Clue clue : clues) {
            if (!acted.contains(clue.host())) {
                victims.add(clue.host());
            }
            acted.add(clue.actor());
        }
        String victim = hosts.name(main.best().host())
                + (victims.size() == 1 ? "" : " and " + Words.count(victims.size() - 1, "more host"));
        Map<String, Long> attackers = new LinkedHashMap<>();
        for (Step step : steps) {
            if (!victims.contains(step.best().actor())) {
                attackers.merge(step.best().actor(), step.points(), Long::sum);
            }
        }
        if (attackers.isEmpty()) {
            return victim;
        }
        long others = clues.size() == 1
                ? 0
                : clues.stream()
                                .map(Clue::actor)
                                .filter(actor -> !victims.contains(actor))
                                .distinct()
                                .count()
                        - 1;
        return hosts.name(Collections.max(attackers.entrySet(), Map.Entry.comparingByValue())
                        .getKey())
                + (others == 0 ? "" : " and " + Words.count(others, "other"))
                + direction
                + victim;
    }

    /** The best step of each of the last stages, as far as they came in order. */
    private static List<Step> stages(List<Step> steps) {
        if (steps.size() == 1) {
            return List.of();
        }
        List<Step> chosen = new ArrayList<>();
        for (AlertType.Stage stage : LATEST_FIRST) {
            long before = chosen.isEmpty()
                    ? Long.MAX_VALUE
                    : chosen.get(0).best().alert().first();
            steps.stream()
                    .filter(step -> step.best().sighting().signature.stage() == stage
                            && step.first() <= before
                            && step.points() * TIMES_WEAKER_THAN_BEST
                                    >= steps.get(0).points())
                    .findFirst()
                    .filter(step -> chosen.size() < MOST_STAGES)
                    .ifPresent(step -> chosen.add(0, step));
        }
        return chosen;
    }

    private static String typeOf(Step step) {
        return Phrases.shown(
                requireNonNull(step.best().sighting().signature.type).name());
    }

    private static String signature(List<Step> steps) {
        return steps.get(0).name()
                + (steps.size() == 1 ? "" : ", and " + Words.count(steps.size() - 1, "other signature"));
    }
}
