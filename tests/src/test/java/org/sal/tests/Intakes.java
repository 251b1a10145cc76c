package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.sal.engine.intake.Intake;
import org.sal.engine.intake.Sources;
import org.sal.engine.store.StoreException;
import org.sal.formats.event.Event;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.FolderOptions;
import org.sal.storage.state.RejectedTable;
import org.sal.storage.state.StateDatabase;

/** A server's intake on a data folder, without the server. */
final class Intakes implements AutoCloseable {
    final DataFolder store;
    final Sources sources;
    final Intake intake;
    final RejectedTable rejected;
    volatile boolean full;
    private final StateDatabase database;

    Intakes(Path data) {
        this(data, Clock.systemUTC());
    }

    Intakes(Path data, Clock clock) {
        store = DataFolder.create(data, FolderOptions.usual());
        database = StateDatabase.open(data);
        rejected = new RejectedTable(database);
        sources = new Sources(store, clock, Duration.ofMinutes(15));
        intake = new Intake(store, rejected, sources, () -> {
            if (full) {
                throw new StoreException(StoreException.Kind.FULL, "the disk is full.");
            }
        });
    }

    /** A line for each number from {@code from} to just below {@code to}. */
    static String alerts(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(n -> Stores.alert(n, 1, 0) + "\n")
                .collect(Collectors.joining());
    }

    static byte[] gzip(String text) {
        return Served.unchecked(() -> {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
                out.write(text.getBytes(UTF_8));
            }
            return packed.toByteArray();
        });
    }

    /** Each of these numbers is stored once, at an origin of its own, and nothing else is. */
    void assertHolds(int from, int to) {
        List<Event> events = Stores.events(store);
        assertThat(events.stream().map(Event::origin).distinct().count()).isEqualTo(events.size());
        assertThat(events.stream()
                        .mapToInt(event ->
                                Integer.parseInt(event.fields().get("n").text()))
                        .sorted()
                        .toArray())
                .isEqualTo(IntStream.range(from, to).toArray());
    }

    List<RejectedTable.Entry> rejections() {
        return rejected.list(null, Long.MAX_VALUE, Integer.MAX_VALUE);
    }

    @Override
    public void close() {
        sources.close();
        database.close();
        store.close();
    }
}
