package org.sal.modules.intel;

import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.api.Severity;
import org.sal.api.Times;
import org.sal.api.Words;
import org.sal.modules.common.Json;

/** Collects the indicators of STIX 2.0 and 2.1. Of an indicator's versions, the latest counts. */
final class Stix {
    private final Feed feed;
    private final Map<String, Json> indicators = new LinkedHashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, SortedSet<String>> indicated = new HashMap<>();

    Stix(Feed feed) {
        this.feed = feed;
    }

    void take(Json object) {
        feed.format = "STIX";
        String id = object.has("id") ? object.text("id") : "number " + indicators.size();
        if (object.text("type").equals("indicator")) {
            indicators.merge(
                    id, object, (one, other) -> time(other, "modified", 0) >= time(one, "modified", 0) ? other : one);
        } else if (object.text("relationship_type").equals("indicates")) {
            indicated
                    .computeIfAbsent(object.text("source_ref"), unseen -> new TreeSet<>())
                    .add(object.text("target_ref"));
        } else if (object.has("name")) {
            names.put(id, object.text("name"));
        }
    }

    void finish() {
        indicators.forEach(this::read);
    }

    private void read(String id, Json indicator) {
        String pattern = indicator.text("pattern");
        String place = "line " + indicator.line();
        if (indicator.is("revoked", true)) {
            feed.passOver("revoked", place);
        } else if (Stream.of("indicator_types", "labels")
                .flatMap(list -> indicator.get(list).items().stream())
                .anyMatch(type -> type.text().equals("benign"))) {
            feed.passOver("called benign", place);
        } else if (indicator.has("pattern_type")
                && !indicator.text("pattern_type").equals("stix")) {
            feed.passOver("in another language than STIX's", place + ", " + indicator.text("pattern_type"));
        } else {
            List<String> threats = indicated.getOrDefault(id, new TreeSet<>()).stream()
                    .map(names::get)
                    .filter(Objects::nonNull)
                    .toList();
            String about = Stream.of(
                            indicator.text("name"), threats.isEmpty() ? "" : "indicates " + Words.list(threats, 3))
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining("; "));
            StixPattern.read(
                    pattern,
                    feed,
                    time(indicator, "valid_until", Times.UNLIMITED),
                    new Indicator.Context(feed.name, about, Severity.HIGH),
                    place + ", " + pattern);
        }
    }

    private static long time(Json object, String name, long otherwise) {
        try {
            return object.has(name)
                    ? Times.micros(OffsetDateTime.parse(object.text(name)).toInstant())
                    : otherwise;
        } catch (DateTimeParseException none) {
            return otherwise;
        }
    }
}
