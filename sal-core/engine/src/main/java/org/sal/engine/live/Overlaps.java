package org.sal.engine.live;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sal.api.Aggregate;
import org.sal.api.Evidence;
import org.sal.api.Finding;
import org.sal.api.Key;

/**
 * How much evidence incidents of two recomputations share. Two aggregates share events if they have one key and their times
 * overlap; the smaller count stands for how many, which is exact where one has grown from the other.
 */
final class Overlaps {
    private record Piece(Aggregate aggregate, int incident) {}

    private final Map<Key, List<Piece>> piecesOfKey = new HashMap<>();

    /** The earlier incidents, which are then known by their place in this list. */
    Overlaps(List<List<Aggregate>> earlier) {
        for (int incident = 0; incident < earlier.size(); incident++) {
            for (Aggregate aggregate : earlier.get(incident)) {
                piecesOfKey
                        .computeIfAbsent(aggregate.key(), key -> new ArrayList<>(1))
                        .add(new Piece(aggregate, incident));
            }
        }
        piecesOfKey.values().forEach(pieces -> pieces.sort(Comparator.comparingLong(piece -> piece.aggregate.last())));
    }

    static List<Aggregate> evidenceOf(Finding finding) {
        return finding.evidence() instanceof Evidence.Selected selected ? selected.aggregates() : List.of();
    }

    /** The events shared with each earlier incident that has any. */
    Map<Integer, Long> with(List<Aggregate> evidence) {
        Map<Integer, Long> shared = new HashMap<>();
        for (Aggregate aggregate : evidence) {
            List<Piece> pieces = piecesOfKey.getOrDefault(aggregate.key(), List.of());
            // A key's aggregates follow each other in time. Only those of frozen incidents may lie across others.
            for (int i = firstEndingFrom(aggregate.first(), pieces);
                    i < pieces.size() && pieces.get(i).aggregate.first() <= aggregate.last();
                    i++) {
                Piece piece = pieces.get(i);
                shared.merge(piece.incident, Math.min(piece.aggregate.count(), aggregate.count()), Long::sum);
            }
        }
        return shared;
    }

    private static int firstEndingFrom(long time, List<Piece> pieces) {
        int low = 0;
        for (int high = pieces.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (pieces.get(middle).aggregate.last() < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
