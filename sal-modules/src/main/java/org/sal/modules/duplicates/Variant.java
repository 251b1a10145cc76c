package org.sal.modules.duplicates;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Compute;
import org.sal.api.Value;
import org.sal.modules.common.Phrases;

/** One distinct combination of the fields' values, and all events that have it. */
record Variant(Aggregate events, List<Spelling> spellings) {
    /** In the order of their values, which breaks all later ties. */
    static List<Variant> of(List<Aggregate> aggregates, Compute compute) {
        return compute.each(
                aggregates.stream()
                        .filter(aggregate -> values(aggregate).anyMatch(Objects::nonNull))
                        .sorted(Comparator.comparing(Aggregate::key))
                        .toList(),
                aggregate -> new Variant(
                        aggregate, values(aggregate).map(Spelling::of).toList()));
    }

    private static Stream<@Nullable Value> values(Aggregate aggregate) {
        return IntStream.range(0, aggregate.key().size()).mapToObj(aggregate.key()::get);
    }

    String label() {
        return values(events)
                .map(value -> value == null ? "nothing" : "'" + Phrases.shown(value.text()) + "'")
                .collect(Collectors.joining(" / "));
    }
}
