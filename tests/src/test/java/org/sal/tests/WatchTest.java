package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sal.tests.Intakes.alerts;
import static org.sal.tests.Intakes.gzip;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.engine.imports.ImportReport;
import org.sal.engine.imports.ImportedFile;
import org.sal.engine.imports.Imports;
import org.sal.engine.intake.WatchedPath;
import org.sal.formats.ReadOptions;
import org.sal.storage.state.RejectedTable;

class WatchTest {
    private static final Duration SETTLE = Duration.ofDays(30);

    @TempDir
    Path folder;

    private Path log;
    private Intakes server;
    private WatchedPath watched;
    private Instant now = Instant.now();

    @BeforeEach
    void start() throws IOException {
        log = Files.createDirectories(folder.resolve("logs")).resolve("eve.json");
        watch(log);
    }

    private void watch(Path root) {
        server = new Intakes(folder.resolve("data"));
        watched = new WatchedPath(
                server.intake, root, folder.resolve("data"), ReadOptions.DEFAULT, SETTLE, warning -> {});
    }

    @AfterEach
    void stop() {
        watched.close();
        server.close();
    }

    private void poll() {
        now = now.plusSeconds(3600);
        assertThat(watched.poll(now)).isEmpty();
    }

    private void settle() {
        poll();
        now = now.plus(SETTLE);
        poll();
    }

    private static void append(Path file, String text) throws IOException {
        Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lines", "csv", "array", "fast", "full"})
    void aFileThatGrowsByAnyPiecesEndsAsItsImportDoes(String kind) throws IOException {
        IntFunction<String> time = n -> (n < 1500 ? "12/31" : "01/01") + "-10:00:00.000000";
        IntFunction<String> record = n -> switch (kind) {
            case "lines" -> n % 500 == 7 ? "{\"broken\n" : Stores.alert(n, 1, 0) + "\r\n";
            case "csv" -> "\"two\nlines of an alert's text\",2026-01-01T00:00:00Z," + n + "\n";
            case "array" -> Stores.alert(n, 1, 0) + (n % 3 == 0 ? ",\n" : ",");
            case "fast" ->
                time.apply(n) + "  [**] [1:" + n + ":1] Scan [**] [Priority: 2] {TCP} 192.0.2.1:1 -> 192.0.2.2:8080\n";
            default ->
                "[**] [1:" + n + ":1] Scan [**]\n[Priority: 2]\n" + time.apply(n)
                        + " 192.0.2.1:1 -> 192.0.2.2:8080\nTCP TTL:64\n\n";
        };
        String whole = Map.of("csv", "\uFEFFclassification_text,creation_time,n\n", "array", "[")
                        .getOrDefault(kind, "")
                + IntStream.range(0, 3000).mapToObj(record).collect(Collectors.joining());
        Random random = new Random(kind.hashCode());
        for (int at = 0, count; at < whole.length(); at += count) {
            count = Math.min(whole.length() - at, at == 0 ? 300 : 1 + random.nextInt(1 << (6 + random.nextInt(10))));
            append(log, whole.substring(at, at + count));
            if (random.nextInt(4) == 0) {
                settle();
            } else {
                poll();
            }
        }
        settle();
        try (Intakes imported = new Intakes(folder.resolve("other"))) {
            ImportReport report = Stores.ingest(imported.store, log);
            assertThat(report.stored()).isGreaterThan(2990);
            assertThat(Stores.events(server.store)).isEqualTo(Stores.events(imported.store));
            ImportedFile followed = Imports.list(server.store).get(0).file();
            assertThat(followed.events()).isEqualTo(report.stored());
        }
        assertThat(Stores.ingest(server.store, log).stored()).isZero();
    }

    @Test
    void aHalfWrittenLineWaitsAndABadOneIsKeptOnce() throws IOException {
        append(log, alerts(0, 3) + "{\"bad\n" + alerts(3, 4).substring(0, 30));
        poll();
        server.assertHolds(0, 3);
        append(log, alerts(3, 4).substring(30) + alerts(4, 5).strip());
        poll();
        server.assertHolds(0, 4);
        settle();
        server.assertHolds(0, 5);
        assertThat(server.rejections()).extracting(RejectedTable.Entry::text).containsExactly("{\"bad");
    }

    @Test
    void whatIsReadIsNotReadAgain() throws IOException {
        append(log, alerts(0, 3000));
        poll();
        // Hashing it again would make this another file, and double its events.
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "rw")) {
            file.seek(100_000);
            file.write('#');
        }
        append(log, alerts(3000, 3010));
        poll();
        server.assertHolds(0, 3010);
    }

    @Test
    void anImportInBetweenDoublesNothing() throws IOException {
        for (int from = 0; from < 6000; from += 2000) {
            append(log, alerts(from, from + 1000));
            poll();
            append(log, alerts(from + 1000, from + 2000));
            assertThat(Stores.ingest(server.store, log).stored()).isEqualTo(1000);
        }
        poll();
        server.assertHolds(0, 6000);
    }

    @Test
    void everyKindOfRotationLosesAndDoublesNothing() throws IOException {
        Path rotated = log.resolveSibling("eve.json.1");
        append(log, alerts(0, 1000));
        poll();

        Files.move(log, rotated);
        append(rotated, alerts(1000, 1010));
        append(log, alerts(1010, 2000));
        poll();
        server.assertHolds(0, 2000);

        append(log, alerts(2000, 2010));
        Files.copy(log, log.resolveSibling("eve.json-20260401"));
        Files.writeString(log, alerts(2010, 4000));
        poll();
        server.assertHolds(0, 4000);

        Path elsewhere = Files.move(log, folder.resolve("moved"));
        append(log, alerts(4000, 5000));
        poll();
        append(elsewhere, alerts(5000, 5010));
        poll();
        server.assertHolds(0, 5010);
    }

    @Test
    void rotationsDuringARestartAreCaughtUpButOlderOnesAreNot() throws IOException {
        Files.setLastModifiedTime(
                Files.writeString(log.resolveSibling("eve.json.9"), alerts(-5, 0)), FileTime.from(Instant.EPOCH));
        append(log, alerts(0, 1000));
        poll();
        stop();
        byte[] packed = gzip(alerts(0, 1500));
        Path first = Files.write(log.resolveSibling("eve.json.2.gz"), Arrays.copyOf(packed, packed.length - 500));
        append(log.resolveSibling("eve.json.1"), alerts(1500, 1600));
        Files.writeString(log, alerts(1600, 1700));
        watch(log);
        poll();
        Files.write(first, packed);
        settle();
        server.assertHolds(0, 1700);
        assertThat(server.rejections()).isEmpty();
    }

    @Test
    void aFolderIsFollowedAtAnyDepthAndTroubleIsTold() throws IOException {
        assertThat(watched.poll(now)).get().asString().contains("cannot follow", "eve.json", "no such file");
        stop();
        watch(folder);
        append(log, alerts(0, 10));
        append(folder.resolve("other.json"), alerts(10, 20));
        append(folder.resolve(".hidden"), alerts(30, 40));
        append(folder.resolve("notes.txt"), "no log\n");
        server.full = true;
        assertThat(watched.poll(now)).contains("the disk is full.");
        server.full = false;
        settle();
        stop();
        watch(folder);
        settle();
        server.assertHolds(0, 20);
        assertThat(server.rejections()).singleElement().satisfies(entry -> {
            assertThat(entry.file()).endsWith("notes.txt");
            assertThat(entry.reason()).contains("its format is not one that SAL knows");
        });
    }
}
