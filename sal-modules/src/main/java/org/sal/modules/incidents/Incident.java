package org.sal.modules.incidents;

import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Episodes that belong together, in time order, and the links that joined them. */
record Incident(List<Episode> episodes, Set<Link> links) {
    List<Clue> clues() {
        return episodes.size() == 1
                ? episodes.get(0).clues
                : episodes.stream()
                        .flatMap(episode -> episode.clues.stream())
                        .sorted(Comparator.comparingLong(clue -> clue.alert().first()))
                        .toList();
    }
}
