package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.Times;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.jobs.AggregateCache;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.IncidentEvidence;
import org.sal.engine.live.IncidentView;
import org.sal.engine.live.LiveCorrelation;
import org.sal.engine.live.Suppression;
import org.sal.engine.live.Suppressions;
import org.sal.formats.environment.BuiltInEnvironment;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.Retention;
import org.sal.storage.query.Query;
import org.sal.storage.query.Suppressed;
import org.sal.storage.state.StateDatabase;
import org.sal.storage.state.StoredCases;
import org.sal.storage.state.StoredSuppressions;

class LiveCorrelationTest {
    private static final Path ALERTS = Project.ROOT.resolve("samples/alerts/dmz-eve.json");

    @TempDir
    Path data;

    private final DataFolder store = DataFolder.write(new SimulatedDisk(), Stores.small(60));
    private StateDatabase database;
    private IncidentBook book;
    private Suppressions suppressions;
    private LiveCorrelation live;

    @BeforeEach
    void start() {
        database = StateDatabase.open(data);
        book = new IncidentBook(new StoredCases(database));
        suppressions = new Suppressions(new StoredSuppressions(database), Suppressed::new);
        JobPlan plan = new JobPlan(
                Lab.BUILT_IN,
                List.of("incidents"),
                Map.of(),
                Backend.CPU,
                BuiltInEnvironment.INSTANCE,
                Inputs::resources);
        live = new LiveCorrelation(
                store,
                () -> plan,
                new AggregateCache(1 << 20),
                events -> events,
                suppressions,
                book,
                () -> Double.POSITIVE_INFINITY);
    }

    @AfterEach
    void stop() {
        database.close();
    }

    private IncidentBook.Page now() {
        live.catchUp();
        return book.page(triage -> true, 0, 100);
    }

    private static String batchDigest(List<String> lines) {
        return new Lab(String.join("\n", lines)).run("incidents").digest();
    }

    @Test
    void eventsInAnyOrderGiveTheBatchResultAtEveryMoment() throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(ALERTS));
        Collections.shuffle(lines, new Random(1));
        for (int from = 0; from < lines.size(); from += 13) {
            Stores.send(store, "request " + from, lines.subList(from, from + 13));
            assertThat(now().answer())
                    .extracting(IncidentBook.Answer::events, IncidentBook.Answer::digest)
                    .containsExactly(from + 13L, batchDigest(lines.subList(0, from + 13)));
        }
    }

    @Test
    void aSuppressionDoesWhatItsPreviewSaysWithinItsSpanUntilItIsUndone() throws IOException {
        List<String> lines = Files.readAllLines(ALERTS);
        Stores.ingest(store, ALERTS);
        IncidentBook.Page before = now();
        String noon = "2026-03-09T15:00";
        Suppression suppression = Suppression.of(
                "source_address:192.0.2.10",
                Long.MIN_VALUE,
                Times.micros(Instant.parse(noon + ":00Z")),
                "Our own.",
                "analyst");
        List<String> left = lines.stream()
                .filter(line -> !line.contains("\"src_ip\":\"192.0.2.10\"")
                        || line.substring(line.indexOf("2026-")).compareTo(noon) >= 0)
                .toList();
        assertThat(left).anyMatch(line -> line.contains("\"src_ip\":\"192.0.2.10\""));

        LiveCorrelation.Preview preview = live.preview(suppression, 10);
        assertThat(preview.events()).isEqualTo(lines.size() - left.size()).isPositive();
        assertThat(now().answer()).isEqualTo(before.answer());

        long id = suppressions.add(suppression).id();
        assertThat(now().answer().digest()).isEqualTo(batchDigest(left));
        assertThat(now().total()).isEqualTo(preview.incidentsAfter());
        assertThat(preview.changed()).isNotEmpty().allMatch(loss -> loss.left() < loss.count());
        suppressions.undo(id, "analyst");
        assertThat(now().answer()).isEqualTo(before.answer());
    }

    @Test
    void aTriagedIncidentKeepsItsEvidenceThroughRetention() {
        Stores.ingest(store, ALERTS);
        IncidentView best = now().current().get(0);
        IncidentEvidence evidence =
                new IncidentEvidence(store, book, events -> events, suppressions, Stores.ONE_THREAD);
        book.note(best.id(), "Keep this.", "analyst");
        suppressions.add(Suppression.of("event_type:ids", Long.MIN_VALUE, Long.MAX_VALUE, "All of it.", "analyst"));
        assertThat(now().frozen()).hasSize(1);
        evidence.pin(true);

        assertThat(new Retention(Times.SECOND, Long.MAX_VALUE).apply(store).left())
                .isEqualTo(best.events());
        assertThat(Query.withOrigins(
                                evidence.of(book.get(best.id()), store.events()), store.events(), Stores.ONE_THREAD)
                        .size())
                .isEqualTo(best.events());
    }
}
