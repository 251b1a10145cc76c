package org.sal.engine.live;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Evidence;
import org.sal.api.Fields;
import org.sal.api.Finding;
import org.sal.api.Key;
import org.sal.api.Value;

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
                        .computeIfAbsent(lastingKey(aggregate), key -> new ArrayList<>(1))
                        .add(new Piece(aggregate, incident));
            }
        }
        piecesOfKey.values().forEach(pieces -> pieces.sort(Comparator.comparingLong(piece -> piece.aggregate.last())));
    }

    /** Without the lists, to which a new feed or rule adds while the alerts stay the same. */
    private static Key lastingKey(Aggregate aggregate) {
        Key key = aggregate.key();
        int references = aggregate.fields().indexOf(Fields.REFERENCE);
        int techniques = aggregate.fields().indexOf(Fields.TECHNIQUE);
        if (references < 0 || techniques < 0 || (key.get(references) == null && key.get(techniques) == null)) {
            return key;
        }
        @Nullable Value[] values = new Value[key.size()];
        for (int field = 0; field < values.length; field++) {
            values[field] = field == references || field == techniques ? null : key.get(field);
        }
        return new Key(values);
    }

    static List<Aggregate> evidenceOf(Finding finding) {
        return finding.evidence() instanceof Evidence.Selected selected ? selected.aggregates() : List.of();
    }

    /** The events shared with each earlier incident that has any. */
    Map<Integer, Long> with(List<Aggregate> evidence) {
        Map<Integer, Long> shared = new HashMap<>();
        for (Aggregate aggregate : evidence) {
            List<Piece> pieces = piecesOfKey.getOrDefault(lastingKey(aggregate), List.of());
            // A key's aggregates follow each other in time. Only frozen ones, and those with other lists, may lie
            // across.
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
