package org.sal.engine.evaluate;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.Key;
import org.sal.api.Origin;
import org.sal.api.SalException;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.engine.JsonFiles;
import org.sal.engine.live.Verdict;

/** Each incident that analysts called an attack is a step, the harmless ones are benign, and what nobody judged is neutral. */
final class VerdictLabels implements Labels {
    private static final Label UNJUDGED = new Label(NEUTRAL, null);

    private record Span(long first, long last, Label label) {}

    private final String name;
    private final Map<Key, List<Span>> spans = new HashMap<>();
    private boolean used;

    VerdictLabels(String name, String json) {
        this.name = name;
        try {
            JsonFiles.parse(json, JsonNode.class).required("verdicts").forEach(this::add);
        } catch (IllegalArgumentException | DateTimeParseException wrong) {
            throw new SalException(
                    name + ": this is not a list of verdicts as a server exports it: " + wrong.getMessage(), wrong);
        }
    }

    private void add(JsonNode verdict) {
        Label label = new Label(
                verdict.required("verdict").asText().equals(Verdict.ATTACK)
                        ? "incident " + verdict.required("incident").asText()
                        : BENIGN,
                null);
        for (JsonNode alerts : verdict.required("alerts")) {
            spans.computeIfAbsent(
                            new Key(text(alerts, "signature"), text(alerts, "source"), text(alerts, "target")),
                            unseen -> new ArrayList<>())
                    .add(new Span(time(alerts, "first"), time(alerts, "last"), label));
        }
    }

    private static @Nullable Value text(JsonNode alerts, String member) {
        return alerts.hasNonNull(member) ? Value.of(alerts.get(member).asText()) : null;
    }

    private static long time(JsonNode alerts, String member) {
        return Times.micros(Instant.parse(alerts.required(member).asText()));
    }

    @Override
    public Label of(Origin origin, Key kind, long time) {
        for (Span span : spans.getOrDefault(kind, List.of())) {
            if (time >= span.first && time <= span.last) {
                used = true;
                return span.label;
            }
        }
        return UNJUDGED;
    }

    @Override
    public Optional<String> misfit() {
        if (!used) {
            throw new SalException(name + ": none of its verdicts is about an event of the input.");
        }
        return Optional.empty();
    }
}
