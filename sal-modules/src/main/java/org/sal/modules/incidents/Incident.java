package org.sal.modules.incidents;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.sal.api.TimeOrder;
import org.sal.modules.common.Alerts;

/**
 * The clues of episodes that belong together, and the links that joined them.
 *
 * @param clues their alerts' places, in time order
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Incident(int[] clues, Set<Link> links) {
    static Incident of(List<Episode> episodes, Set<Link> links, Alerts alerts) {
        int[] clues = episodes.stream()
                .flatMapToInt(episode -> Arrays.stream(episode.clues()))
                .toArray();
        int[] order = TimeOrder.of(alerts.aggregates(clues));
        Arrays.setAll(order, place -> clues[order[place]]);
        return new Incident(order, links);
    }

    boolean movesOn() {
        return !links.isEmpty() && links.stream().anyMatch(link -> link.kind() == Link.Kind.STEPPING_STONE);
    }
}
