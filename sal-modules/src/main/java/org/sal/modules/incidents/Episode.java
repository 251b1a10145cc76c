package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Clues on one host that follow each other closely. */
final class Episode {
    final String host;
    final long first;
    final List<Clue> clues = new ArrayList<>(1);
    long last;

    private Episode(String host, long first) {
        this.host = host;
        this.first = first;
        this.last = first;
    }

    /** Cuts each host's clues wherever they pause for the gap. Clues and episodes are in time order. */
    static List<Episode> of(List<Clue> clues, long gap) {
        List<Episode> episodes = new ArrayList<>();
        Map<String, Episode> open = new HashMap<>();
        for (Clue clue : clues) {
            Episode episode = open.get(clue.host());
            if (episode == null || clue.alert().first() - episode.last >= gap) {
                episode = new Episode(clue.host(), clue.alert().first());
                episodes.add(episode);
                open.put(clue.host(), episode);
            }
            episode.clues.add(clue);
            episode.last = Math.max(episode.last, clue.alert().last());
        }
        return episodes;
    }

    /** The sum over its signatures; repeating one adds nothing. */
    long points() {
        if (clues.size() == 1) {
            return clues.get(0).points();
        }
        Map<String, Long> best = new HashMap<>();
        clues.forEach(clue -> best.merge(clue.signature(), clue.points(), Math::max));
        return best.values().stream().mapToLong(Long::longValue).sum();
    }
}
