package org.sal.engine.live;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.Times;
import org.sal.api.UsageException;
import org.sal.engine.FileErrors;
import org.sal.engine.ingest.Input;
import org.sal.formats.Content;
import org.sal.formats.InputFormat;
import org.sal.formats.Spelling;

/**
 * Hides the events that match a query, within a span of event time, from correlation. They stay stored.
 *
 * @param since {@link Long#MIN_VALUE} if it has no start
 * @param until its expiry, or {@link Long#MAX_VALUE}
 * @param undoneBy null while it is in force
 */
public record Suppression(
        long id,
        String query,
        long since,
        long until,
        String reason,
        Instant created,
        String createdBy,
        @Nullable String undoneBy) {
    /** A suppression that is not stored yet. */
    public static Suppression of(String query, long since, long until, String reason, String by) {
        if (query.isBlank()) {
            throw new UsageException("a suppression needs a query; an empty one would hide everything.");
        }
        return new Suppression(0, query, since, until, reason, Instant.now(), by, null);
    }

    public void write(JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", id);
        json.writeStringField("query", query);
        if (since != Long.MIN_VALUE) {
            json.writeStringField("since", Times.iso(since));
        }
        if (until != Long.MAX_VALUE) {
            json.writeStringField("until", Times.iso(until));
        }
        json.writeStringField("reason", reason);
        json.writeStringField("created", Times.iso(Times.micros(created)));
        json.writeStringField("createdBy", createdBy);
        if (undoneBy != null) {
            json.writeStringField("undoneBy", undoneBy);
        }
        json.writeEndObject();
    }

    /** Those in force, from the JSON array that a server gives. */
    public static List<Suppression> readAll(Input file) {
        List<Suppression> all = new ArrayList<>();
        try (Content content = new Content(file.open(), InputFormat.JSONL);
                JsonParser json = new JsonFactory().createParser(content.bytes())) {
            try {
                require(
                        json.nextToken() == JsonToken.START_ARRAY,
                        "it must be a JSON array, as GET /api/v1/suppressions gives it");
                while (json.nextToken() == JsonToken.START_OBJECT) {
                    read(json).ifPresent(all::add);
                }
                require(
                        json.currentToken() == JsonToken.END_ARRAY && json.nextToken() == null,
                        "each suppression must be an object in the one array");
            } catch (JsonProcessingException | UsageException | DateTimeParseException wrong) {
                String cause = wrong instanceof UsageException
                        ? wrong.getMessage()
                        : wrong instanceof DateTimeParseException
                                ? "a time must look like 2026-03-09T14:00:00Z."
                                : "the JSON is broken.";
                throw new SalException(
                        file.name() + ":" + json.currentLocation().getLineNr() + ": " + cause, wrong);
            }
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", file.name(), unreadable);
        }
        return all;
    }

    private static Optional<Suppression> read(JsonParser json) throws IOException {
        List<String> names = List.of("id", "query", "since", "until", "reason", "created", "createdBy", "undoneBy");
        Map<String, String> fields = new HashMap<>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            if (!names.contains(name)) {
                throw new UsageException(
                        "a suppression has no field '" + name + "'." + Spelling.suggestion(name, names));
            }
            require(json.nextToken().isScalarValue(), "'" + name + "' must be text");
            if (json.currentToken() != JsonToken.VALUE_NULL) {
                fields.put(name, json.getText());
            }
        }
        return fields.containsKey("undoneBy")
                ? Optional.empty()
                : Optional.of(of(
                        fields.getOrDefault("query", ""),
                        time(fields.get("since"), Long.MIN_VALUE),
                        time(fields.get("until"), Long.MAX_VALUE),
                        fields.getOrDefault("reason", ""),
                        ""));
    }

    private static long time(@Nullable String written, long otherwise) {
        return written == null ? otherwise : Times.micros(Instant.parse(written));
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new UsageException(rule + ".");
        }
    }
}
