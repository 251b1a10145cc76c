package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.Fields;
import org.sal.api.SalException;
import org.sal.api.Times;
import org.sal.engine.imports.ImportReport;
import org.sal.engine.imports.Imports;
import org.sal.formats.InputFormat;
import org.sal.formats.ReadOptions;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.Retention;

class ImportTest {
    private static final String HEADER = "creation_time,classification_text,n\n";

    @TempDir
    Path folder;

    private final DataFolder store = DataFolder.write(new SimulatedDisk(), Stores.small(500));

    private static String lines(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(n -> Stores.alert(n, 1, 100) + "\n")
                .collect(Collectors.joining());
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private void assertImports(String text, long stored, long duplicate, long rejected) throws IOException {
        ImportReport report = Stores.ingest(store, file("in", text));
        assertThat(List.of(report.stored(), report.duplicate(), report.rejected()))
                .containsExactly(stored, duplicate, rejected);
    }

    private static String document(String syntax, int records) {
        Stream<Integer> numbers = IntStream.range(0, records).boxed();
        return switch (syntax) {
            case "lines" -> lines(0, records);
            case "csv" ->
                numbers.map(n -> "2026-03-09 10:00:00,\"two\nlines\"," + (1000 + n / 2) + "\r\n")
                        .collect(Collectors.joining("", HEADER, ""));
            case "array" -> numbers.map(n -> Stores.alert(n, 1, 0)).collect(Collectors.joining(",\n", "[\n", "\n]\n"));
            default ->
                numbers.map(n ->
                                "03/09-10:00:00.000001  [**] [1:2:3] Probe [**] [Priority: 1] {TCP} 10.0.0.1:1024 -> 10.0.0.2:"
                                        + (1000 + n) + "\n")
                        .collect(Collectors.joining());
        };
    }

    /** The plain twin is one reading of the final file. */
    @Property(seed = "1", tries = 60)
    void aFileThatIsImportedAtAnyMomentsOfItsGrowthEndsAsIfReadOnce(@ForAll Random random) throws IOException {
        String whole = document(
                List.of("lines", "csv", "array", "fast").get(random.nextInt(4)), random.nextBoolean() ? 12 : 2500);
        Path log = Files.createTempFile("sal-test-", ".log");
        ReadOptions options = new ReadOptions(InputFormat.AUTO, null, 2026, true);
        try (DataFolder pieces = DataFolder.write(new SimulatedDisk(), Stores.small(500));
                DataFolder once = DataFolder.write(new SimulatedDisk(), Stores.small(500))) {
            // In any order, so some are older copies of what is stored.
            for (int length : IntStream.concat(random.ints(4, 400, whole.length()), IntStream.of(whole.length()))
                    .toArray()) {
                Stores.ingest(pieces, options, false, Files.writeString(log, whole.substring(0, length)));
            }
            Stores.ingest(once, options, false, log);
            assertThat(Stores.events(pieces)).isEqualTo(Stores.events(once));
        } finally {
            Files.delete(log);
        }
    }

    @Test
    void aFileThatOnlyBeginsLikeAnotherIsNew() throws IOException {
        assertImports(lines(0, 2000), 2000, 0, 0);
        assertImports(lines(0, 1999) + lines(5000, 5001), 2000, 0, 0);
        assertImports(lines(0, 1500) + lines(5000, 5001), 1501, 0, 0);
        assertImports(lines(0, 1500), 0, 1500, 0);
        assertThat(Imports.list(store))
                .extracting(entry -> Path.of(entry.name()).getFileName().toString())
                .containsExactly("in", "in#2", "in#3");
    }

    @Test
    void theHeaderAndTheEndOfTheLastLineArePartOfWhatAFileIs() throws IOException {
        assertImports(HEADER + "1773000000,x,44\n", 1, 0, 0);
        assertImports(HEADER + "1773000000,x,443\n", 1, 0, 0);
        assertImports(HEADER.replace(",n", ",m") + "1773000000,x,44\n", 1, 0, 0);
        assertThat(Stores.events(store)).hasSize(3);
    }

    @Test
    void rejectedRecordsAreCountedEachTime() throws IOException {
        assertImports(lines(0, 3) + "{broken\n" + lines(3, 5), 5, 0, 1);
        assertImports(lines(0, 3) + "{broken\n" + lines(3, 6), 1, 5, 1);
        assertImports(lines(0, 3) + "{broken\n" + lines(3, 4), 0, 4, 1);
    }

    @Test
    void copiesWithinOneImportAreStoredOnce() throws IOException {
        Path utf16 = Files.writeString(folder.resolve("c"), lines(0, 30), StandardCharsets.UTF_16);
        ImportReport report = Stores.ingest(
                store,
                file("a", lines(0, 20).strip()),
                file("b", lines(0, 30)),
                file("older", lines(0, 7)),
                file("same", lines(0, 30)));
        assertThat(report.files()).extracting(ImportReport.Line::stored).containsExactly(20L, 10L, 0L, 0L);
        assertThat(Stores.ingest(store, utf16).duplicate()).isEqualTo(30);
    }

    @Test
    void whatWasReadIsRememberedBeyondRetention() throws IOException {
        assertImports(lines(0, 3000), 3000, 0, 0);
        new Retention(Times.MINUTE, Long.MAX_VALUE).apply(store);
        assertImports(lines(0, 2000), 0, 2000, 0);
        assertImports(lines(0, 3001), 1, 3000, 0);
    }

    @Test
    void anImportIsRemovedAloneAndCanBeMadeAgain() throws IOException {
        Path first = file("a", lines(0, 10));
        Stores.ingest(store, first, file("b", lines(10, 15)));
        assertThat(Imports.remove(store, List.of(first.toString()))).isEqualTo(10);
        assertThat(Stores.records(store)).isEqualTo(lines(10, 15).lines().toList());
        assertThat(Stores.ingest(store, first).stored()).isEqualTo(10);
        assertThatThrownBy(() -> Imports.remove(store, List.of(first + "x")))
                .hasMessageContaining("Did you mean " + first);
    }

    @Test
    void theZoneAndYearOfAFileHoldUntilItIsRedone() throws IOException {
        Path log = file("fast.log", document("fast", 1));
        Files.setLastModifiedTime(log, FileTime.from(Instant.parse("2020-06-01T00:00:00Z")));
        Stores.ingest(store, new ReadOptions(InputFormat.AUTO, ZoneOffset.ofHours(2), 0, true), false, log);
        Stores.ingest(store, file("fast.log", document("fast", 2)));
        assertThat(times()).containsExactly("2020-03-09T08:00:00.000001Z", "2020-03-09T08:00:00.000001Z");

        ReadOptions right = new ReadOptions(InputFormat.AUTO, ZoneOffset.UTC, 2021, true);
        assertThat(Stores.ingest(store, right, true, file("older", document("fast", 1)))
                        .stored())
                .isZero();
        assertThatThrownBy(() -> Stores.ingest(store, new ReadOptions(InputFormat.IDMEF, null, 0, true), true, log))
                .isInstanceOf(SalException.class);
        assertThat(times()).hasSize(2);
        assertThat(Stores.ingest(store, right, true, log).stored()).isEqualTo(2);
        assertThat(times()).containsExactly("2021-03-09T10:00:00.000001Z", "2021-03-09T10:00:00.000001Z");
    }

    private List<String> times() {
        return Stores.events(store).stream()
                .map(event -> event.fields().get(Fields.CREATION_TIME).text())
                .toList();
    }
}
