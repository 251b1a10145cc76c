package org.sal.modules.rock;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.sal.api.Aggregate;
import org.sal.api.Finding;
import org.sal.api.Key;
import org.sal.api.Origin;
import org.sal.modules.common.clusters.Candidates;
import org.sal.modules.common.clusters.Describer;

/** A connected part of the neighbour graph. */
final class Component {
    private final Bucket bucket;
    private final int[] rows;

    Component(Bucket bucket, int[] rows) {
        this.bucket = bucket;
        this.rows = rows;
    }

    /** With its events ordered by time and then by values, which is what breaks ties. Equal events are interchangeable. */
    Component inValueOrder() {
        record Event(Key identity, int row) {}
        return new Component(
                bucket,
                Arrays.stream(rows)
                        .mapToObj(row -> new Event(bucket.table().identity(row), row))
                        .sorted(Comparator.comparing(Event::identity).thenComparing(event -> bucket.origin(event.row)))
                        .mapToInt(Event::row)
                        .toArray());
    }

    int size() {
        return rows.length;
    }

    double threshold() {
        return bucket.likeness().threshold().doubleValue();
    }

    Key identity(int event) {
        return bucket.table().identity(rows[event]);
    }

    Candidates candidates() {
        return Candidates.allOf(bucket.table(), rows);
    }

    List<Aggregate> aggregates() {
        return bucket.selector().aggregates(rows);
    }

    /** Part of a component is not selected by its values alone, so its evidence names each event. */
    Finding finding(List<Integer> events, Describer describer, String remark) {
        int[] members = events.stream().mapToInt(event -> rows[event]).toArray();
        Finding told = describer.describe(bucket.selector().aggregates(members), List.of(remark));
        Set<Origin> origins = Arrays.stream(members).mapToObj(bucket::origin).collect(Collectors.toSet());
        return Finding.of(told.title(), told.score(), origins, told.first(), told.last(), told.reasons())
                .withGraph(told.graph().orElseThrow());
    }
}
