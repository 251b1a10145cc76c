package org.sal.api;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One thing that a module found. It is immutable: each {@code with} method gives a changed copy. */
public final class Finding {
    private static final Set<String> RESERVED =
            Set.of("rank", "id", "title", "score", "first", "last", "count", "reasons", "graph");

    private final String title;
    private final double score;
    private final Evidence evidence;
    private final long first;
    private final long last;
    private final long count;
    private final List<String> reasons;
    private final @Nullable Graph graph;
    private final Map<String, Detail> details;

    /** Something more that a module tells about a finding. It appears in JSON under its own name. */
    public sealed interface Detail {}

    /** One value. */
    public record Single(Value value) implements Detail {}

    /** Rows of named values, such as the steps of a path. */
    public record Table(List<Map<String, Value>> rows) implements Detail {
        public Table {
            rows = rows.stream()
                    .map(row -> (Map<String, Value>) Collections.unmodifiableMap(new TreeMap<>(row)))
                    .toList();
        }
    }

    private Finding(
            String title,
            double score,
            Evidence evidence,
            long first,
            long last,
            List<String> reasons,
            @Nullable Graph graph,
            Map<String, Detail> details) {
        if (!Double.isFinite(score)) {
            throw new IllegalArgumentException("the score of '" + title + "' is not a number");
        }
        this.title = title;
        this.score = score;
        this.evidence = evidence;
        this.first = first;
        this.last = last;
        this.count = evidence.count();
        this.reasons = List.copyOf(reasons);
        this.graph = graph;
        this.details = details;
    }

    /** A finding about some aggregates, which give it its times and count. A higher score ranks first. */
    public static Finding of(String title, double score, List<Aggregate> aggregates, List<String> reasons) {
        long first = Times.NONE;
        long last = Times.NONE;
        for (Aggregate aggregate : aggregates) {
            if (aggregate.first() != Times.NONE && (first == Times.NONE || aggregate.first() < first)) {
                first = aggregate.first();
            }
            last = Math.max(last, aggregate.last());
        }
        return new Finding(title, score, new Evidence.Selected(aggregates), first, last, reasons, null, Map.of());
    }

    /** A finding about single events. The times are {@link Times#NONE} if they have none. */
    public static Finding of(
            String title, double score, Set<Origin> events, long first, long last, List<String> reasons) {
        return new Finding(title, score, new Evidence.Listed(events), first, last, reasons, null, Map.of());
    }

    public Finding withGraph(Graph picture) {
        return new Finding(title, score, evidence, first, last, reasons, picture, details);
    }

    public Finding withDetail(String name, Detail detail) {
        if (RESERVED.contains(name)) {
            throw new IllegalArgumentException("every finding already has a " + name);
        }
        SortedMap<String, Detail> more = new TreeMap<>(details);
        more.put(name, detail);
        return new Finding(title, score, evidence, first, last, reasons, graph, Collections.unmodifiableMap(more));
    }

    public String title() {
        return title;
    }

    public double score() {
        return score;
    }

    public Evidence evidence() {
        return evidence;
    }

    /** The time of the earliest event, or {@link Times#NONE}. */
    public long first() {
        return first;
    }

    /** The time of the latest event, or {@link Times#NONE}. */
    public long last() {
        return last;
    }

    public long count() {
        return count;
    }

    /** Sentences that say why this was found and how it was scored. */
    public List<String> reasons() {
        return reasons;
    }

    public Optional<Graph> graph() {
        return Optional.ofNullable(graph);
    }

    public Map<String, Detail> details() {
        return details;
    }

    @Override
    public String toString() {
        return title + " (" + score + ")";
    }
}
