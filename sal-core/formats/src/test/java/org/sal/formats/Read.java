package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.sal.api.Origin;
import org.sal.api.Value;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.event.Event;
import org.sal.formats.event.FieldNames;

/** Reads bytes as the engine does, on one thread. */
record Read(List<Event> events, List<Rejection> rejections, Map<String, String> guesses, Optional<String> damage) {
    static final Instant WRITTEN = Instant.parse("2026-06-15T00:00:00Z");

    static Read of(String text) {
        return of(text.getBytes(UTF_8));
    }

    static Read of(byte[] bytes) {
        return of(bytes, ReadOptions.DEFAULT);
    }

    static Read plainly(byte[] bytes, InputFormat format) {
        return of(bytes, new ReadOptions(format, null, 0, false));
    }

    static Read of(byte[] bytes, ReadOptions options) {
        List<Event> events = new ArrayList<>();
        List<Rejection> rejections = new ArrayList<>();
        Map<String, String> guesses = new HashMap<>();
        try (Source source =
                new Source("in", new ByteArrayInputStream(bytes), WRITTEN, options, ChunkCutter.Tap.NONE)) {
            ChunkParser parser = new ChunkParser(new FieldNames());
            for (Chunk chunk = new Chunk(); source.next(chunk); ) {
                ChunkReport report = parser.parse(
                        source,
                        chunk,
                        (draft, name, line, position) -> events.add(draft.toEvent(new Origin(name, line, position))));
                rejections.addAll(report.rejections());
                report.guesses().forEach(guesses::putIfAbsent);
            }
            return new Read(events, rejections, guesses, source.damage());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    List<Map<String, Value>> fields() {
        return events.stream().map(Event::fields).toList();
    }

    /** The only event, with its values as text. */
    Map<String, String> only() {
        assertThat(rejections).isEmpty();
        assertThat(events).hasSize(1);
        return events.get(0).fields().entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, field -> field.getValue().text()));
    }

    /** With options as {@link Conventions#texts} names them: a name, its text, and so on. */
    static Read with(byte[] bytes, String... options) {
        Map<String, String> texts = new HashMap<>();
        for (int i = 0; i < options.length; i += 2) {
            texts.put(options[i], options[i + 1]);
        }
        return of(bytes, ReadOptions.DEFAULT.with(Conventions.of(texts)));
    }

    /** The only event has each {@code field=value}, and lacks each {@code field=}. */
    void assertHas(String... pairs) {
        Map<String, String> event = only();
        for (String pair : pairs) {
            String field = pair.substring(0, pair.indexOf('='));
            assertThat(field + "=" + event.getOrDefault(field, ""))
                    .as("%s", event)
                    .isEqualTo(pair);
        }
    }

    List<String> column(String field) {
        return fields().stream()
                .map(event -> event.containsKey(field) ? event.get(field).text() : null)
                .toList();
    }

    List<Long> lines() {
        return events.stream().map(event -> event.origin().line()).toList();
    }

    List<Long> rejectedLines() {
        return rejections.stream().map(Rejection::line).toList();
    }

    byte[] writtenAs(OutputFormat format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (EventWriter writer = format.open(out)) {
            for (Event event : events) {
                writer.write(event.fields());
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return out.toByteArray();
    }
}
