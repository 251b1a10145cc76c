package org.sal.storage.query;

import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.sal.api.Batch;
import org.sal.api.Fields;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.api.UsageException;
import org.sal.engine.Workers;
import org.sal.formats.Spelling;

/** A condition on events, written as in Lucene: {@code source_address:10.0.0.0/8 AND NOT classification_text:*scan*}. */
public final class Query {
    private static final int LONGEST_NAMED = 1000;

    private final QueryText text;
    private final Condition condition;
    private final Map<String, Integer> placeOfField;

    /**
     * Throws a {@link UsageException} that points at the first mistake.
     *
     * @param zone the zone of times that name none
     */
    public Query(String written, ZoneId zone, Period period) {
        text = new QueryText(written);
        QueryParser parser = new QueryParser(text, zone);
        Condition parsed = parser.parse();
        condition = period.equals(Period.ALWAYS)
                ? parsed
                : new Condition.All(List.of(new Condition.During(period.since(), period.until() - 1), parsed));
        placeOfField = parser.placeOfField();
    }

    /** The events that match. A field that no event has is refused, since it is far more often a slip than meant. */
    public Snapshot select(Snapshot events, Workers workers) {
        requireKnownFields(events);
        return select(condition, events, workers);
    }

    public void requireKnownFields(Snapshot events) {
        placeOfField.forEach((field, place) -> whyUnknown(field, events).ifPresent(sentence -> {
            throw text.mistakeAt(place, sentence);
        }));
    }

    /** Refuses fields that no event has. */
    public static void requireKnown(String setting, List<String> fields, Snapshot events) {
        fields.forEach(field -> whyUnknown(field, events).ifPresent(sentence -> {
            throw new UsageException(setting + ": " + sentence);
        }));
    }

    private static Optional<String> whyUnknown(String field, Snapshot events) {
        if (Fields.STANDARD.contains(field)
                || events.batches().stream().anyMatch(batch -> batch.fields().contains(field))) {
            return Optional.empty();
        }
        Set<String> known = new TreeSet<>(events.fields());
        known.addAll(Fields.STANDARD);
        return Optional.of("no event has the field '" + field + "'." + Spelling.suggestion(field, known));
    }

    /** Whether a query can ask for this value of this field. */
    public static boolean canName(String field, String value) {
        return value.length() <= LONGEST_NAMED
                && !field.startsWith("-")
                && new QueryText(field + ":").takeField().equals(Optional.of(field));
    }

    /** A query's text that also asks for, or excludes, a value. */
    public static String narrowed(String query, String field, String value, boolean exclude) {
        boolean plain = value.matches("[\\w.]+") && !value.matches("(?i)and|or|not");
        String term = (exclude ? "NOT " : "") + field + ":"
                + (plain ? value : '"' + value.replaceAll("[\"\\\\]", "\\\\$0") + '"');
        return query.isBlank()
                ? term
                : (query.matches("(?is).*\\bOR\\b.*") ? "(" + query + ")" : query) + " AND " + term;
    }

    public static Snapshot withOrigins(Predicate<Origin> wanted, Snapshot events, Workers workers) {
        return select(new Condition.From(wanted), events, workers);
    }

    Condition condition() {
        return condition;
    }

    private static Snapshot select(Condition condition, Snapshot events, Workers workers) {
        List<Batch> selected = workers.map(events.batches(), batch -> select(condition, batch)).stream()
                .flatMap(Optional::stream)
                .toList();
        return () -> selected;
    }

    static Optional<Batch> select(Condition condition, Batch batch) {
        BitSet all = new BitSet(batch.size());
        all.set(0, batch.size());
        BitSet rows = condition.among(batch, all);
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of(rows.equals(all) ? batch : new SelectedRows(batch, rows));
    }
}
