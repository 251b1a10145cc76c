package org.sal.engine.intake;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.engine.store.StoreException;
import org.sal.formats.InputFormat;
import org.sal.formats.ReadOptions;
import org.sal.formats.Rejection;
import org.sal.formats.Source;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.bytes.Decompressed;
import org.sal.formats.event.Limits;
import org.sal.formats.time.YearTracker;

/**
 * Stores messages whose ends their transport has marked. Each is read by itself, so what comes of one does not depend on
 * which others arrived with it.
 */
public final class Messages {
    private static final int MOST_UNPACKED_BYTES = 64 << 20;

    private static final int MOST_FILES = 100;

    private final Intake intake;
    private final ReadOptions options;

    /**
     * One message.
     *
     * @param sent dates a record that gives no year
     * @param fault why it cannot be read, if its transport knows that already
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never changed or compared.
    public record Message(
            byte[] bytes, Instant sent, @Nullable String fault) {}

    /** A message with the line that it has in its source. */
    public record Numbered(long line, Message message) {}

    public Messages(Intake intake, ReadOptions options) {
        this.intake = intake;
        this.options = options;
    }

    /** One commit of messages that are a record each, and get the next lines of their sources. */
    public void storeRecords(Map<String, List<Message>> bySource) {
        try (Delivery delivery = intake.begin()) {
            bySource.forEach((source, messages) -> {
                long line = intake.lineNumbers().take(source, messages.size());
                delivery.chunk().clear();
                for (Message message : messages) {
                    addRecord(delivery, source, line++, message);
                }
                flush(delivery, source);
            });
            delivery.commit();
        }
    }

    /** One commit of messages that may each be a whole document, with how far their sources are read. */
    public void storeDocuments(Map<String, List<Numbered>> bySource, Map<String, TopicPlace> places) {
        try (Delivery delivery = intake.begin()) {
            bySource.forEach((source, messages) -> {
                delivery.chunk().clear();
                for (Numbered next : messages) {
                    if (isOneLine(next.message().bytes())) {
                        addRecord(delivery, source, next.line(), next.message());
                    } else {
                        flush(delivery, source);
                        addDocument(delivery, source, next.line(), next.message());
                    }
                }
                flush(delivery, source);
            });
            places.forEach((source, place) -> delivery.mark(TopicPlace.keyOf(source), place.toMark()));
            delivery.commit();
        }
    }

    /** Whether it is text on one line, and neither XML nor an array. Those need no search for their format. */
    private boolean isOneLine(byte[] bytes) {
        int end = trimmedLength(bytes);
        int start = Bytes.skipSpace(bytes, 0, end);
        for (int at = start; at < end; at++) {
            if (bytes[at] >= 0 && bytes[at] < ' ' && bytes[at] != '\t') {
                return false;
            }
        }
        return start == end
                || (end <= Limits.RECORD_BYTES
                        && options.format() != InputFormat.PROTOBUF
                        && bytes[start] > 0
                        && bytes[start] != '['
                        && (bytes[start] != '<' || Bytes.skipDigits(bytes, start + 1, end) > start + 1));
    }

    private static int trimmedLength(byte[] bytes) {
        int end = bytes.length;
        while (end > 0 && (bytes[end - 1] == '\n' || bytes[end - 1] == '\r' || bytes[end - 1] == 0)) {
            end--;
        }
        return end;
    }

    private void addRecord(Delivery delivery, String source, long line, Message message) {
        byte[] bytes = message.bytes();
        int length = trimmedLength(bytes);
        if (message.fault() != null) {
            reject(delivery, source, line, message, message.fault());
        } else if (Bytes.skipSpace(bytes, 0, length) < length) {
            int day = YearTracker.dayAtStartOf(bytes, 0, length);
            int year = day == 0 ? options.year() : new YearTracker(options.year(), message.sent()).advance(day);
            while (!delivery.chunk().append(bytes, length, line, year)) {
                flush(delivery, source);
            }
            delivery.chunk().span(delivery.chunk().size() - 1).written = message.sent();
        }
    }

    private void flush(Delivery delivery, String source) {
        Chunk chunk = delivery.chunk();
        if (chunk.size() > 0) {
            delivery.add(source, (parser, sink) -> parser.parseLines(source, options, chunk, sink));
        }
        delivery.renewWornParser();
        delivery.chunk().clear();
    }

    /** Its records share its line, and differ in their position. */
    private void addDocument(Delivery delivery, String source, long line, Message message) {
        Chunk chunk = delivery.chunk();
        try (Decompressed unpacked = new Decompressed(new ByteArrayInputStream(message.bytes()))) {
            byte[] content = new Limited(unpacked, "the unpacked message", MOST_UNPACKED_BYTES).readAllBytes();
            if (unpacked.damage() != null) {
                throw new SalException(unpacked.damage());
            }
            // Damage must show before any of an archive's records is stored.
            List<Message> documents = new ArrayList<>();
            Documents.forEach(
                    new ByteArrayInputStream(content),
                    message.sent(),
                    MOST_UNPACKED_BYTES,
                    (name, written, file) -> documents.add(new Message(file.readAllBytes(), written, null)));
            List<Source> sources = new ArrayList<>();
            for (Message document : documents) {
                sources.add(new Source(
                        source,
                        new ByteArrayInputStream(document.bytes()),
                        document.sent(),
                        options,
                        ChunkCutter.Tap.NONE));
                requireFew(sources);
            }
            int position = 0;
            for (Source records : sources) {
                while (records.next(chunk)) {
                    for (int i = 0; i < chunk.size(); i++) {
                        chunk.span(i).line = line;
                        chunk.span(i).position = position++;
                    }
                    delivery.add(source, (parser, sink) -> parser.parse(records, chunk, sink));
                }
            }
        } catch (StoreException notTheMessagesFault) {
            throw notTheMessagesFault;
        } catch (IOException | SalException | TooLarge unreadable) {
            reject(delivery, source, line, message, reasonOf(unreadable));
        }
        delivery.renewWornParser();
        delivery.chunk().clear();
    }

    private static void requireFew(List<Source> files) {
        if (files.size() > MOST_FILES) {
            throw new SalException("the message holds more than " + MOST_FILES + " files, which is the limit.");
        }
    }

    private static void reject(Delivery delivery, String source, long line, Message message, String reason) {
        byte[] bytes = message.bytes();
        delivery.tally(source)
                .add(new Rejection(
                        source,
                        line,
                        reason,
                        Bytes.text(bytes, 0, Math.min(bytes.length, RejectedRecords.MOST_CHARACTERS))));
    }

    static String reasonOf(Exception failure) {
        return String.valueOf(failure.getMessage()).replaceFirst("\\.$", "");
    }
}
