package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.engine.imports.ImportReport;
import org.sal.engine.imports.Imports;
import org.sal.formats.ReadOptions;
import org.sal.formats.event.Event;

class EvtxTest {
    private static final Instant START = Instant.parse("2026-03-09T14:00:00Z");

    @TempDir
    Path folder;

    private Path file(String name, byte[] bytes) throws IOException {
        return Files.write(folder.resolve(name), bytes);
    }

    @Test
    void valuesAreWrittenAsWindowsWritesThem() throws IOException {
        try (Intakes server = new Intakes(folder.resolve("data"))) {
            assertThat(Stores.ingest(server.store, file("a.evtx", EvtxFile.of(7, 126, START)))
                            .rejected())
                    .isZero();
            List<Event> events = Stores.events(server.store);
            assertThat(events)
                    .hasSize(120)
                    .allSatisfy(event -> assertThat(event.fields())
                            .containsEntry(
                                    "EventRecordID", Value.of(event.origin().line() + 6))
                            .containsEntry(
                                    "creation_time",
                                    new Value.Time(Times.micros(
                                            START.plusSeconds(event.origin().line() + 6))))
                            .containsEntry("TargetUserName", Value.of("é<\"&\r\n"))
                            .containsEntry("Sid", Value.of("S-1-5-32-4294967295"))
                            .containsEntry("Guid", Value.of("{01020304-0506-0708-090A-0B0C0D0E0F10}"))
                            .containsEntry("LogonId", Value.of("0x3e7"))
                            .containsEntry("Data", new Value.Many(List.of(Value.of("a"), Value.of("b"))))
                            .doesNotContainKey("Absent"));
        }
    }

    @Test
    void damageCostsOnlyTheRecordsThatItHits() throws IOException {
        byte[] bytes = EvtxFile.of(1, 200, START);
        int second = EvtxFile.FIRST_RECORD
                + ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(EvtxFile.FIRST_RECORD + 4);
        bytes[second] = 0;
        bytes[4096 + 65_536] = 0;
        try (Intakes server = new Intakes(folder.resolve("data"))) {
            ImportReport report =
                    Stores.ingest(server.store, file("a.evtx", Arrays.copyOf(bytes, 4096 + 3 * 65_536 + 600)));
            assertThat(report.stored()).isEqualTo(2 * EvtxFile.RECORDS_PER_BLOCK - 1);
            assertThat(report.rejected()).isEqualTo(3);
        }
    }

    @Test
    void copiesOfALogThatOverwritesItselfStoreEachRecordOnce() throws IOException {
        Path later = file("b.evtx", EvtxFile.of(101, 3000, START));
        try (Intakes server = new Intakes(folder.resolve("data"))) {
            assertThat(Stores.ingest(server.store, file("a.evtx", EvtxFile.of(1, 2000, START)), later)
                            .stored())
                    .isEqualTo(3000);
        }
        try (Intakes server = new Intakes(folder.resolve("data"))) {
            Path last = file("c.evtx", EvtxFile.of(2901, 3100, START));
            assertThat(Stores.ingest(server.store, last).stored()).isEqualTo(100);
            assertThat(Stores.ingest(server.store, ReadOptions.DEFAULT, true, last)
                            .stored())
                    .isEqualTo(100);
            Imports.remove(server.store, List.of(last.toString()));
            assertThat(Stores.ingest(server.store, file("d.evtx", EvtxFile.of(2991, 3010, START)))
                            .stored())
                    .isEqualTo(10);

            Path restored = file("e.evtx", EvtxFile.of(1, 10, START.plus(Duration.ofDays(1))));
            assertThat(Stores.ingest(server.store, restored).stored()).isEqualTo(10);
            assertThat(Imports.held(server.store)).isEqualTo(3020);
        }
    }
}
