package org.sal.modules.common.clusters;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Finding;
import org.sal.api.Graph;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.modules.common.Phrases;

/** Tells a cluster by what its members share. Its score is its size. */
public final class Describer {
    private static final int MOST_IN_TITLE = 5;
    private static final int MOST_FIELDS = 30;
    private static final int MOST_VALUES = 5;
    private static final String CLUSTER = "cluster";

    private final List<String> columns;
    private final String relation;

    public Describer(Likeness likeness) {
        columns = likeness.columns();
        relation = likeness.sentence();
    }

    public static List<String> notes(long withoutTime) {
        return withoutTime == 0
                ? List.of()
                : List.of("Left out: " + Words.count(withoutTime, "event")
                        + " without a time. Set gap to none to include them.");
    }

    /** The aggregates are a {@link Selector}'s. */
    public Finding describe(List<Aggregate> aggregates, List<String> remarks) {
        long size = 0;
        for (Aggregate aggregate : aggregates) {
            size += aggregate.count();
        }
        List<String> shared = new ArrayList<>();
        List<String> sharedFields = new ArrayList<>();
        List<String> varying = new ArrayList<>();
        List<Graph.Node> nodes = new ArrayList<>();
        List<Graph.Edge> edges = new ArrayList<>();
        for (String field : columns) {
            List<Share> shares = shares(aggregates, field);
            if (shares == null || (!shares.isEmpty() && shares.get(0).events < size)) {
                varying.add(field);
            } else if (!shares.isEmpty()) {
                sharedFields.add(field);
                shared.add(Phrases.of(field, shares.get(0).value));
            }
            for (int rank = 0; shares != null && rank < Math.min(MOST_VALUES, shares.size()); rank++) {
                Share share = shares.get(rank);
                String id = rank == 0 ? field : field + " #" + (rank + 1);
                nodes.add(new Graph.Node(
                        ":" + id,
                        share.events == size ? "shared" : "value",
                        Phrases.shown(share.value.text()),
                        share.events));
                edges.add(new Graph.Edge(CLUSTER, ":" + id, field));
            }
        }
        String events = Words.count(size, "event");
        nodes.add(new Graph.Node(CLUSTER, CLUSTER, events, size));
        List<String> reasons = new ArrayList<>(2 + remarks.size());
        reasons.add((shared.isEmpty()
                        ? "No value is common to all"
                        : "All have the same " + Words.list(sharedFields, MOST_FIELDS))
                + (varying.isEmpty() ? "." : "; they differ in " + Words.list(varying, MOST_FIELDS) + "."));
        reasons.add(relation);
        reasons.addAll(remarks);
        String title = shared.isEmpty()
                ? events + ", each like another"
                : events + ": " + String.join(", ", shared.subList(0, Math.min(MOST_IN_TITLE, shared.size())))
                        + (shared.size() > MOST_IN_TITLE ? " and " + (shared.size() - MOST_IN_TITLE) + " more" : "");
        return Finding.of(title, (double) size, aggregates, reasons).withGraph(new Graph(nodes, edges));
    }

    private record Share(Value value, long events) {}

    /** A field's values from the commonest, or null if it varies within an aggregate. */
    private static @Nullable List<Share> shares(List<Aggregate> aggregates, String field) {
        Map<Value, Long> counts = new TreeMap<>();
        for (Aggregate aggregate : aggregates) {
            int index = aggregate.fields().indexOf(field);
            if (index < 0) {
                return null;
            }
            Value value = aggregate.key().get(index);
            if (value != null) {
                counts.merge(value, aggregate.count(), Long::sum);
            }
        }
        List<Share> shares = new ArrayList<>(counts.size());
        counts.forEach((value, events) -> shares.add(new Share(value, events)));
        shares.sort((one, other) -> Long.compare(other.events, one.events));
        return shares;
    }
}
