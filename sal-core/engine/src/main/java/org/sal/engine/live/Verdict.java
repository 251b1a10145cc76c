package org.sal.engine.live;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Fields;
import org.sal.api.Key;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.engine.JsonFiles;

/**
 * An analyst's judgement, with the incident's alerts as they were at that moment. What joins the incident later was not judged.
 *
 * @param verdict {@link #ATTACK} or {@link #HARMLESS}
 * @param last the time of the last of its alerts
 */
public record Verdict(String incident, String verdict, String title, String last, List<Alerts> alerts) {
    public static final String ATTACK = "attack";
    public static final String HARMLESS = "harmless";

    private static final int MOST_KINDS = 2000;

    /** All of one signature between two parties. */
    public record Alerts(
            String signature,
            @Nullable String source,
            @Nullable String target,
            String first,
            String last) {}

    /** Several, as they are exported. */
    public record Export(List<Verdict> verdicts) {}

    /** What a triage teaches, if anything. Calling something harmless counts only once it is closed. */
    static Optional<String> taughtBy(Triage triage) {
        return Optional.ofNullable(triage.verdict())
                .map(text -> text.toLowerCase(Locale.ROOT))
                .filter(text ->
                        text.equals(ATTACK) || (text.equals(HARMLESS) && triage.status() == Triage.Status.CLOSED));
    }

    static Verdict of(String incident, String verdict, Portrait portrait) {
        Map<Key, LongSummaryStatistics> times = new LinkedHashMap<>();
        for (Aggregate aggregate : portrait.evidence()) {
            LongSummaryStatistics span = times.computeIfAbsent(
                    kindOf(field -> aggregate.fields().contains(field) ? aggregate.get(field) : null),
                    unseen -> new LongSummaryStatistics());
            span.accept(aggregate.first());
            span.accept(aggregate.last());
        }
        JsonNode finding = JsonFiles.parse(portrait.json(), JsonNode.class);
        return new Verdict(
                incident,
                verdict,
                finding.path("title").asText(),
                finding.path("last").asText(),
                times.entrySet().stream()
                        .filter(kind -> kind.getKey().get(0) != null)
                        .limit(MOST_KINDS)
                        .map(kind -> new Alerts(
                                requireNonNull(kind.getKey().get(0)).text(),
                                textOf(kind.getKey().get(1)),
                                textOf(kind.getKey().get(2)),
                                Times.iso(kind.getValue().getMin()),
                                Times.iso(kind.getValue().getMax())))
                        .toList());
    }

    /** An event's signature, source and target, as text. */
    public static Key kindOf(Function<String, @Nullable Value> event) {
        return new Key(
                firstText(event, Fields.CLASSIFICATION_TEXT),
                firstText(event, Fields.SOURCE_ADDRESS, Fields.SOURCE_NAME),
                firstText(event, Fields.TARGET_ADDRESS, Fields.TARGET_NAME));
    }

    private static @Nullable Value firstText(Function<String, @Nullable Value> event, String... fields) {
        for (String field : fields) {
            Value value = event.apply(field);
            if (value != null) {
                return Value.of(value.text());
            }
        }
        return null;
    }

    private static @Nullable String textOf(@Nullable Value value) {
        return value == null ? null : value.text();
    }
}
