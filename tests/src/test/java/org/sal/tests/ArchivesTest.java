package org.sal.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sal.tests.Intakes.alerts;
import static org.sal.tests.Intakes.gzip;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.engine.imports.ImportReport;
import org.sal.engine.intake.Messages;
import org.sal.engine.intake.Receipt;
import org.sal.engine.intake.Requests;
import org.sal.engine.intake.TooLarge;
import org.sal.engine.intake.Upload;
import org.sal.formats.Conventions;
import org.sal.formats.ReadOptions;

class ArchivesTest {
    @TempDir
    Path folder;

    private static byte[] bytes(Object content) {
        return content instanceof byte[] given ? given : content.toString().getBytes(UTF_8);
    }

    /** A name, its content, and so on. */
    private static byte[] zip(Object... files) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(packed)) {
            out.setLevel(Deflater.NO_COMPRESSION);
            for (int i = 0; i < files.length; i += 2) {
                out.putNextEntry(new ZipEntry(files[i].toString()));
                out.write(bytes(files[i + 1]));
            }
        }
        return packed.toByteArray();
    }

    private static byte[] tarInBzip2(Object... files) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(new BZip2CompressorOutputStream(packed))) {
            for (int i = 0; i < files.length; i += 2) {
                TarArchiveEntry entry = new TarArchiveEntry(files[i].toString());
                entry.setSize(bytes(files[i + 1]).length);
                entry.setModTime(Instant.parse("2021-06-01T00:00:00Z").toEpochMilli());
                out.putArchiveEntry(entry);
                out.write(bytes(files[i + 1]));
                out.closeArchiveEntry();
            }
        }
        return packed.toByteArray();
    }

    private static byte[] bundle() throws IOException {
        return zip(
                "logs/", "",
                "logs/a.json", alerts(0, 3000),
                "__MACOSX/logs/._a.json", "junk",
                "notes.txt", "no log\n",
                "old.tbz", tarInBzip2("./b.json.gz", gzip(alerts(3000, 3010))));
    }

    @Test
    void eachFileIsAnInputOfItsOwnAndIsKnownByItsContent() throws IOException {
        Path archive = Files.write(folder.resolve("x.zip"), bundle());
        try (Intakes server = new Intakes(folder.resolve("data"))) {
            ImportReport report = Stores.ingest(server.store, archive);
            assertThat(report.files().stream().map(line -> line.file().name() + " " + line.stored()))
                    .containsExactly(
                            archive + "/logs/a.json 3000", archive + "/notes.txt 0", archive + "/old.tbz/b.json.gz 10");
            Path again = Files.write(
                    folder.resolve("y"), zip("c", alerts(0, 3000), "d", alerts(3000, 3020), "e", alerts(3000, 3020)));
            assertThat(Stores.ingest(server.store, again).stored()).isEqualTo(10);
            server.assertHolds(0, 3020);
        }
    }

    @Test
    void aFilesOwnDateGivesItsYear() throws IOException {
        Path archive = Files.write(folder.resolve("x"), tarInBzip2("auth.log", "Mar  9 14:07:58 web app: x\n"));
        assertThat(Run.sal("convert", archive, "--to", "jsonl").out()).contains("2021-03-09T14:07:58Z");
    }

    @Test
    void damageIsToldAndWhatCameBeforeItIsKept() throws IOException {
        byte[] whole = zip("a", alerts(0, 10), "b", alerts(10, 3000));
        byte[] changed = whole.clone();
        changed[new String(whole, ISO_8859_1).indexOf("alert 0")] = 'A';
        try (Intakes server = new Intakes(folder.resolve("data"))) {
            ImportReport cut = Stores.ingest(
                    server.store, Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length / 2)));
            assertThat(cut.files().get(1).file().problem()).contains("cut off");
            assertThat(cut.stored()).isBetween(1000L, 2000L);
            server.assertHolds(0, (int) cut.stored());
            assertThat(Stores.ingest(server.store, Files.write(folder.resolve("changed"), changed))
                            .files()
                            .get(0)
                            .file()
                            .problem())
                    .contains("checksum");
        }
    }

    @Test
    void whatHoldsNoLogsIsRefusedWithItsCause() throws IOException {
        Map<String, byte[]> refused =
                Map.of("save its table as CSV", zip("[Content_Types].xml", "<a/>"), "holds no files", zip());
        try (Intakes server = new Intakes(folder.resolve("data"))) {
            refused.forEach((cause, bytes) -> assertThatThrownBy(
                            () -> Stores.ingest(server.store, Files.write(folder.resolve("x"), bytes)))
                    .hasMessageContaining(cause));
            Path deep = Files.write(
                    folder.resolve("x"), zip("b", zip("c", zip("d", zip("e", alerts(5, 6)))), "f", alerts(0, 1)));
            assertThat(Stores.ingest(server.store, deep).files().get(0).file().problem())
                    .contains("within 3 other archives");
            server.assertHolds(0, 1);
        }
    }

    @Test
    void aRequestOrAMessageIsStoredWholeOrNotAtAll() throws IOException {
        try (Intakes server = new Intakes(folder.resolve("data"))) {
            Requests requests = new Requests(server.intake, 1 << 20, 10);
            IOFunction<byte[], Receipt> send =
                    body -> requests.take("http:a", null, new ByteArrayInputStream(body), ReadOptions.DEFAULT);
            byte[] large = gzip(alerts(0, 6000));
            assertThatThrownBy(() -> send.apply(zip("a", large, "b", large))).isInstanceOf(TooLarge.class);
            assertThatThrownBy(() -> send.apply(Arrays.copyOf(bundle(), 100_000)))
                    .hasMessageContainingAll("nothing was stored", "cut off");
            assertThat(send.apply(bundle()).warnings())
                    .singleElement()
                    .asString()
                    .startsWith("notes.txt is skipped");
            Messages.Message message =
                    new Messages.Message(zip("a", alerts(3010, 3015), "b", alerts(3015, 3020)), Stores.NOW, null);
            new Messages(server.intake, ReadOptions.DEFAULT)
                    .storeDocuments(Map.of("kafka:t/0", List.of(new Messages.Numbered(1, message))), Map.of());
            server.assertHolds(0, 3020);
        }
    }

    @Test
    void aServerReadsArchivesAndPatternsFromEveryInput() throws IOException {
        String pattern = "match: 'door %{INT:n} at %{DATA:creation_time}'\n";
        Path patterns = Files.writeString(folder.resolve("patterns.yaml"), pattern);
        Path others = Files.writeString(folder.resolve("others.yaml"), pattern.replace("door", "gate"));
        Path watched = Files.createDirectories(folder.resolve("watched"));
        Files.write(watched.resolve("a.zip"), zip("a.log", "door 1 at 03/09/2026\n"));
        Path settings = Files.writeString(
                folder.resolve("sal.yaml"),
                "inputs: {patterns: '" + patterns + "', date-order: dmy}\nwatch: {settle: 0s}\n");
        Path data = folder.resolve("data");
        try (Served server = new Served(data, "--config", settings, "--watch", watched)) {
            server.api("POST", "events", "door 2 at 03/09/2026\n");
            server.api("POST", "events?dateOrder=mdy", "door 3 at 09/03/2026\n");
            server.api("POST", "events", EvtxFile.of(1, 5, Stores.NOW));
            Path archive = Files.write(
                    folder.resolve("b.zip"), zip("b", "gate 4 at 09/03/2026\n", "c", "gate 5 at 09/03/2026\n"));
            Run run = Run.sal("ingest", archive, "--data", data, "--patterns", others, "--date-order", "mdy");
            assertThat(run.out()).as(run.err()).contains("from 2 files", "b.zip/c: 1 stored");
            Served.until("the followed archive", () -> server.total("") == 10);
            assertThat(server.total("creation_time:2026-09-03")).isEqualTo(5);

            String token = server.api("POST", "tokens", Map.of("name", "a", "role", "analyst"))
                    .get("token")
                    .asText();
            server.send(
                            "POST",
                            "imports",
                            zip(Upload.PATTERNS, pattern, "d", "door 6 at 0"),
                            "Authorization",
                            "Bearer " + token)
                    .assertProblem(403, "only an administrator");
        }
    }

    @Test
    void anImportKeepsItsPatternsAsItsFileGrows() throws IOException {
        Path log = Files.writeString(folder.resolve("a.log"), "door 0\n");
        try (Intakes server = new Intakes(folder.resolve("data"))) {
            Stores.ingest(
                    server.store,
                    ReadOptions.DEFAULT.with(Conventions.of(Map.of("patterns", "match: 'door %{INT:n}'"))),
                    false,
                    log);
        }
        try (Intakes server = new Intakes(folder.resolve("data"))) {
            Stores.ingest(server.store, Files.writeString(log, "door 0\ndoor 1\n"));
            server.assertHolds(0, 2);
        }
    }
}
