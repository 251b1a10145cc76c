package org.sal.modules.incidents;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.sal.modules.common.Alerts;

/**
 * The clues of episodes that belong together, and the links that joined them.
 *
 * @param clues their alerts' places, in time order
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Incident(int[] clues, Set<Link> links) {
    static Incident of(List<Episode> episodes, Set<Link> links, Alerts alerts) {
        return new Incident(
                episodes.stream()
                        .flatMapToInt(episode -> Arrays.stream(episode.clues()))
                        .boxed()
                        .sorted(Comparator.comparingLong(
                                clue -> alerts.aggregate(clue).first()))
                        .mapToInt(Integer::intValue)
                        .toArray(),
                links);
    }

    boolean movesOn() {
        return !links.isEmpty() && links.stream().anyMatch(link -> link.kind() == Link.Kind.STEPPING_STONE);
    }
}
