package org.sal.engine.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.sal.api.Origin;
import org.sal.api.SalException;
import org.sal.engine.FileErrors;
import org.sal.formats.ChunkParser;
import org.sal.formats.ChunkReport;
import org.sal.formats.ReadOptions;
import org.sal.formats.Source;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.event.Event;
import org.sal.formats.event.FieldNames;

/**
 * What the beginning of an input, or of an archive's first file, would be read as.
 *
 * @param warnings what had to be guessed, why the first record was rejected, or why nothing can be read
 */
public record Preview(String name, List<String> formats, List<Event> events, List<String> warnings) {
    public static Preview of(Input input, ReadOptions options, int mostEvents) {
        InputQueue files = InputQueue.unpacking(List.of(input));
        try {
            Input first = files.peek();
            while (first == null && files.hasMore()) {
                first = files.peek();
            }
            return ofFile(first == null ? input : first, options, mostEvents);
        } catch (IOException unreadable) {
            return new Preview(input.name(), List.of(), List.of(), List.of(FileErrors.cause(unreadable) + "."));
        } finally {
            files.close();
        }
    }

    private static Preview ofFile(Input input, ReadOptions options, int mostEvents) {
        List<Event> events = new ArrayList<>();
        try (Source source =
                new WholeReading(input.name(), input.open(), input.written(), options, ChunkCutter.Tap.NONE).source()) {
            Chunk chunk = new Chunk();
            if (!source.next(chunk)) {
                return new Preview(
                        input.name(), List.of(), events, List.of(source.damage().orElse("it is empty") + "."));
            }
            ChunkReport report = new ChunkParser(new FieldNames())
                    .parse(source, chunk, (draft, name, line, position) -> {
                        if (events.size() < mostEvents) {
                            events.add(draft.toEvent(new Origin(name, line, position)));
                        }
                    });
            return new Preview(
                    input.name(),
                    List.copyOf(report.formats()),
                    events,
                    Stream.concat(
                                    report.guesses().values().stream(),
                                    report.rejections().stream()
                                            .limit(1)
                                            .map(rejection -> "line " + rejection.line() + " will be rejected: "
                                                    + rejection.reason() + "."))
                            .toList());
        } catch (IOException | SalException unreadable) {
            return new Preview(
                    input.name(),
                    List.of(),
                    List.of(),
                    List.of(
                            unreadable instanceof IOException io
                                    ? FileErrors.cause(io) + "."
                                    : String.valueOf(unreadable.getMessage())));
        }
    }
}
