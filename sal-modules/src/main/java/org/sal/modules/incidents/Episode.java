package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sal.api.Aggregate;

/** Clues on one host that follow each other closely. It knows them by their alerts' places in time order. */
final class Episode {
    final String host;
    final long first;
    long last;
    private int[] clues;
    private int size = 1;

    private Episode(String host, long first, int clue) {
        this.host = host;
        this.first = first;
        this.last = first;
        clues = new int[] {clue, 0};
    }

    /** Cuts each host's clues wherever they pause for the gap. Clues and episodes are in time order. */
    static List<Episode> of(Weighing weighing, long gap) {
        List<Episode> episodes = new ArrayList<>();
        Map<String, Episode> open = new HashMap<>();
        weighing.clues().forEach(clue -> {
            String host = weighing.sighting(clue).host;
            Aggregate alert = weighing.alerts().aggregate(clue);
            Episode episode = open.get(host);
            if (episode == null || alert.first() - episode.last >= gap) {
                episode = new Episode(host, alert.first(), clue);
                episodes.add(episode);
                open.put(host, episode);
            } else {
                episode.add(clue);
            }
            episode.last = Math.max(episode.last, alert.last());
        });
        return episodes;
    }

    private void add(int clue) {
        if (size == clues.length) {
            clues = Arrays.copyOf(clues, 2 * size);
        }
        clues[size++] = clue;
    }

    /** Do not change it. */
    int[] clues() {
        if (size < clues.length) {
            clues = Arrays.copyOf(clues, size);
        }
        return clues;
    }
}
