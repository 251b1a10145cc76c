package org.sal.modules.common.clusters;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Finding;
import org.sal.api.Graph;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.modules.common.Phrases;

/** Tells a cluster by what its members share. Its score is its size. Clusters are many, so they share what text they can. */
public final class Describer {
    private static final int MOST_IN_TITLE = 5;
    private static final int MOST_FIELDS = 30;
    private static final int MOST_VALUES = 5;
    private static final String CLUSTER = "cluster";

    private record Share(Value value, long events) {}

    private record Agreement(List<String> shared, List<String> varying) {}

    private final List<String> columns;
    private final String relation;
    private final Graph.Edge[][] edgeToValue;
    private final Map<Agreement, List<String>> reasons = new ConcurrentHashMap<>();

    public Describer(Likeness likeness) {
        columns = likeness.columns();
        relation = likeness.sentence();
        edgeToValue = new Graph.Edge[columns.size()][MOST_VALUES];
        for (int column = 0; column < columns.size(); column++) {
            for (int rank = 0; rank < MOST_VALUES; rank++) {
                edgeToValue[column][rank] =
                        new Graph.Edge(CLUSTER, (column + 1) + "." + (rank + 1), columns.get(column));
            }
        }
    }

    public static List<String> notes(long withoutTime) {
        return withoutTime == 0
                ? List.of()
                : List.of("Left out: " + Words.count(withoutTime, "event")
                        + " without a time. Set gap to none to include them.");
    }

    /** The aggregates are a {@link Selector}'s. */
    public Finding describe(List<Aggregate> aggregates, List<String> remarks) {
        return describe(aggregates, remarks, 0);
    }

    public static long size(List<Aggregate> aggregates) {
        long size = 0;
        for (Aggregate aggregate : aggregates) {
            size += aggregate.count();
        }
        return size;
    }

    /** A cluster of fewer events than {@code leastDrawn} gets no graph. */
    public Finding describe(List<Aggregate> aggregates, List<String> remarks, long leastDrawn) {
        long size = size(aggregates);
        List<String> phrases = new ArrayList<>();
        Agreement agreement = new Agreement(new ArrayList<>(), new ArrayList<>());
        List<Graph.Node> nodes = new ArrayList<>();
        List<Graph.Edge> edges = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            String field = columns.get(column);
            List<Share> shares = shares(aggregates, field);
            if (shares == null || (!shares.isEmpty() && shares.get(0).events < size)) {
                agreement.varying.add(field);
            } else if (!shares.isEmpty()) {
                agreement.shared.add(field);
                phrases.add(Phrases.of(field, shares.get(0).value));
            }
            for (int rank = 0;
                    size >= leastDrawn && shares != null && rank < Math.min(MOST_VALUES, shares.size());
                    rank++) {
                Share share = shares.get(rank);
                edges.add(edgeToValue[column][rank]);
                nodes.add(new Graph.Node(
                        edgeToValue[column][rank].to(),
                        share.events == size ? "shared" : "value",
                        Phrases.shown(share.value.text()),
                        share.events));
            }
        }
        String events = Words.count(size, "event");
        nodes.add(new Graph.Node(CLUSTER, CLUSTER, events, size));
        List<String> sentences = reasons.computeIfAbsent(agreement, this::explain);
        Finding finding = Finding.of(
                title(events, phrases),
                (double) size,
                aggregates,
                remarks.isEmpty()
                        ? sentences
                        : Stream.concat(sentences.stream(), remarks.stream()).toList());
        return size < leastDrawn ? finding : finding.withGraph(new Graph(nodes, edges));
    }

    private static String title(String events, List<String> phrases) {
        if (phrases.isEmpty()) {
            return events + ", each like another";
        }
        return events + ": "
                + (phrases.size() > MOST_IN_TITLE ? Words.list(phrases, MOST_IN_TITLE) : String.join(", ", phrases));
    }

    private List<String> explain(Agreement agreement) {
        return List.of(
                (agreement.shared.isEmpty()
                                ? "No value is common to all"
                                : "All have the same " + Words.list(agreement.shared, MOST_FIELDS))
                        + (agreement.varying.isEmpty()
                                ? "."
                                : "; they differ in " + Words.list(agreement.varying, MOST_FIELDS) + "."),
                relation);
    }

    /** A field's values from the commonest, or null if it varies within an aggregate. */
    private static @Nullable List<Share> shares(List<Aggregate> aggregates, String field) {
        Map<Value, Long> counts = new TreeMap<>();
        for (Aggregate aggregate : aggregates) {
            int index = aggregate.fields().indexOf(field);
            if (index < 0) {
                return null;
            }
            Value value = aggregate.key().get(index);
            if (value != null && aggregates.size() == 1) {
                return List.of(new Share(value, aggregate.count()));
            }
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
