package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.imports.ImportReport;
import org.sal.engine.imports.Importer;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.ingest.ReadListener;
import org.sal.engine.ingest.WholeReading;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;
import org.sal.engine.store.Transaction;
import org.sal.formats.ReadOptions;
import org.sal.formats.Rejection;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.event.Event;
import org.sal.storage.folder.Check;
import org.sal.storage.folder.Disk;
import org.sal.storage.folder.FolderOptions;
import org.sal.storage.query.Listing;

/** Writes to and reads from durable stores, for tests. */
final class Stores {
    static final Instant NOW = Instant.parse("2026-04-01T00:00:00Z");
    static final Workers ONE_THREAD = new Workers(1);
    static final ReadListener QUIET = new ReadListener() {
        @Override
        public void warn(String sentence) {}

        @Override
        public void rejected(Rejection rejection) {}
    };

    private Stores() {}

    /** With room for few columns, so that most are read from the disk again. */
    static FolderOptions small(int segmentRows) {
        return new FolderOptions(4096, segmentRows, Clock.fixed(NOW, ZoneOffset.UTC));
    }

    /** An alert from so many hours before {@link #NOW}. */
    static String alert(int number, int hoursAgo, int padding) {
        return "{\"creation_time\":\"" + NOW.minusSeconds(3600L * hoursAgo) + "\",\"classification_text\":\"alert "
                + number % 5
                + "\",\"n\":" + number
                + (number % 3 == 0
                        ? ",\"tags\":[\"a\"," + number + "],\"mixed\":\"text\""
                        : ",\"mixed\":" + number + ".5")
                + " ".repeat(padding) + "}";
    }

    static ImportReport ingest(DurableStore store, Path... files) {
        return ingest(store, ReadOptions.DEFAULT, false, files);
    }

    static ImportReport ingest(DurableStore store, ReadOptions options, boolean redo, Path... files) {
        return new Importer(store, options, redo, QUIET)
                .run(Inputs.of(Stream.of(files).map(Path::toString).toList()), new Workers(2), Progress.NONE);
    }

    /** One commit, as a sensor's request makes it. */
    static void send(DurableStore store, String source, List<String> records) {
        try (Transaction transaction = store.begin()) {
            byte[] body = String.join("\n", records).getBytes(UTF_8);
            new Ingest(
                            List.of(new Input(source, null, 0, NOW)),
                            input -> new WholeReading(
                                    source,
                                    new ByteArrayInputStream(body),
                                    NOW,
                                    ReadOptions.DEFAULT,
                                    ChunkCutter.Tap.NONE),
                            QUIET,
                            Progress.NONE)
                    .into(transaction::appender, ONE_THREAD);
            transaction.mark("sent/" + source, new byte[] {1});
            transaction.commit();
        }
    }

    static List<Event> events(Snapshot events) {
        return Listing.at(events, origin -> true);
    }

    static List<Event> events(DurableStore store) {
        try (StoredEvents events = store.events()) {
            return events(events);
        }
    }

    /** Each event's raw record, by origin, once it is seen to be that event's. */
    static List<String> records(DurableStore store) {
        try (StoredEvents stored = store.events()) {
            List<Event> events = events(stored);
            Map<Origin, byte[]> raw =
                    stored.rawRecords(events.stream().map(Event::origin).collect(Collectors.toSet()));
            assertThat(raw).hasSameSizeAs(events);
            return events.stream()
                    .map(event -> {
                        String record = new String(raw.get(event.origin()), UTF_8);
                        assertThat(record).contains(event.fields().get("n").text());
                        return record;
                    })
                    .toList();
        }
    }

    static void assertWhole(Disk disk) {
        assertThat(Check.of(disk, ONE_THREAD, Progress.NONE).damaged()).isEmpty();
    }
}
