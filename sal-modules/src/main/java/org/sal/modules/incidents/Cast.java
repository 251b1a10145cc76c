package org.sal.modules.incidents;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Times;
import org.sal.modules.common.Alert;
import org.sal.modules.prerequisites.AlertType;

/**
 * Who takes part in a notable episode.
 *
 * @param others whom its host dealt with
 * @param attackers when each source first came at the host
 * @param opening the stage at which someone else begins it, or null if it begins otherwise
 */
record Cast(
        Episode episode,
        Set<String> others,
        Map<String, Long> attackers,
        Set<String> targets,
        Set<String> users,
        Set<String> rareSignatures,
        AlertType.@Nullable Stage opening,
        AlertType.Stage furthest,
        boolean onlyCallsOut) {
    /** Every host has these, so sharing one says nothing. */
    private static final Pattern BUILT_IN_USER = Pattern.compile(
            "(?i)(.*\\\\)?(root|admin(istrator)?|system|(local|network) ?service|www-data|nobody|guest|-)(\\(.*)?");

    static Cast of(Episode episode, Weighing weighing, Hosts hosts) {
        History history = weighing.history();
        Set<String> others = new LinkedHashSet<>();
        Map<String, Long> attackers = new HashMap<>();
        Set<String> targets = new LinkedHashSet<>(List.of(episode.host()));
        Set<String> users = new LinkedHashSet<>();
        Set<String> signatures = new LinkedHashSet<>();
        AlertType.Stage furthest = AlertType.Stage.NONE;
        boolean onlyCallsOut = true;
        for (int clue : episode.clues()) {
            Alert alert = weighing.alerts().get(clue);
            Signature signature = weighing.sighting(clue).signature;
            String other = history.otherOf(clue);
            if (other != null) {
                others.add(other);
                if (history.isInbound(clue)) {
                    attackers.putIfAbsent(other, alert.first());
                }
            }
            onlyCallsOut &= !history.isInbound(clue);
            alert.targets().stream().skip(1).map(hosts::resolve).forEach(targets::add);
            Optional.ofNullable(alert.get(Fields.TARGET_USER)).ifPresent(users::add);
            if (!history.isChronic(signature.hours)) {
                signatures.add(signature.text);
            }
            furthest = signature.stage().compareTo(furthest) > 0 ? signature.stage() : furthest;
        }
        targets.remove(Hosts.UNKNOWN);
        users.removeIf(user ->
                !weighing.uses(Signal.USERS) || BUILT_IN_USER.matcher(user).matches());
        int first = episode.clues()[0];
        boolean opens = weighing.uses(Signal.RIVALS) && Episodes.opens(weighing, first);
        return new Cast(
                episode,
                others,
                attackers,
                targets,
                users,
                signatures,
                opens ? weighing.sighting(first).signature.stage() : null,
                furthest,
                onlyCallsOut);
    }

    /** Whether this is a newcomer who starts again from where other attackers have already been. */
    boolean isRivalOf(Cast earlier) {
        return opening != null
                && opening.compareTo(earlier.furthest) <= 0
                && !earlier.others.isEmpty()
                && Collections.disjoint(others, earlier.others)
                && !others.contains(earlier.episode.host());
    }

    /** An answer to the attacker is no move, and neither is one scan that two sensors see on either side of a proxy. */
    boolean movesOnFrom(String taken, Cast attack) {
        return attackers.containsKey(taken)
                && episode.first() - attack.episode.first() >= Times.MINUTE
                && !attack.onlyCallsOut
                && attack.attackers.getOrDefault(episode.host(), Long.MAX_VALUE) > episode.first();
    }
}
