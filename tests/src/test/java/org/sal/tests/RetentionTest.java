package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sal.api.Origin;
import org.sal.api.Times;
import org.sal.engine.store.Pins;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.FolderOptions;
import org.sal.storage.folder.Retention;

class RetentionTest {
    private final SimulatedDisk disk = new SimulatedDisk();
    private final DataFolder folder = DataFolder.write(disk, Stores.small(40));

    private static List<String> alerts(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(n -> Stores.alert(n, 200 - n, 0))
                .toList();
    }

    private void storeFiveFiles() {
        IntStream.of(2, 0, 4, 1, 3).forEach(n -> Stores.send(folder, "part " + n, alerts(30 * n, 30 * n + 30)));
    }

    private long segmentFiles() {
        return disk.files().keySet().stream()
                .filter(name -> name.endsWith(".seg"))
                .count();
    }

    @Test
    void bySizeTheOldestGoFirstAndPinnedEventsKeepTheirRawRecords() {
        storeFiveFiles();
        Pins.add(folder, "case", List.of(new Origin("part 0", 2, 0), new Origin("part 4", 1, 0)));
        long limit = folder.bytesOnDisk() * 7 / 10;
        Retention retention = new Retention(Times.UNLIMITED, limit);
        assertThat(retention.preview(folder, Stores.NOW))
                .isEqualTo(retention.apply(folder))
                .isEqualTo(new Retention.Outcome(59, 1, 91));
        assertThat(Stores.records(folder))
                .isEqualTo(Stream.concat(alerts(1, 2).stream(), alerts(60, 150).stream())
                        .toList());

        Pins.remove(folder, "case");
        assertThat(new Retention(Times.UNLIMITED, 0).apply(folder).left()).isZero();
        assertThat(segmentFiles()).isZero();
    }

    @Test
    void anEventWithNoTimeOrAFutureOneAgesFromWhenItWasStored() {
        Stores.send(folder, "odd", List.of("{\"n\":1}", Stores.alert(2, -100_000, 0), Stores.alert(3, 30, 0)));
        Retention day = new Retention(Times.DAY, Long.MAX_VALUE);
        assertThat(day.preview(folder, Stores.NOW).left()).isEqualTo(2);
        assertThat(day.preview(folder, Stores.NOW.plusSeconds(90_000)).left()).isZero();
    }

    @Test
    void aSnapshotAndAReaderKeepTheirEventsWhileThoseExpire() {
        storeFiveFiles();
        StoredEvents snapshot = folder.events();
        DataFolder reader = DataFolder.read(disk, Stores.small(40));
        new Retention(Times.SECOND, Long.MAX_VALUE).apply(folder);
        assertThat(Stores.events(snapshot)).hasSize(150);
        snapshot.close();
        assertThat(Stores.records(reader)).isEqualTo(alerts(0, 150));
        reader.close();
        folder.close();
        assertThat(segmentFiles()).isZero();
    }

    @Test
    void manySmallCommitsEndInFewFilesAndLittleMemory() {
        try (DataFolder roomy =
                DataFolder.write(new SimulatedDisk(), new FolderOptions(2000, 65_536, Clock.systemUTC()))) {
            List<String> all = alerts(0, 1100);
            IntStream.range(0, all.size())
                    .forEach(n -> Stores.send(roomy, "request " + (1000 + n), all.subList(n, n + 1)));
            assertThat(Stores.records(roomy)).isEqualTo(all);
            try (StoredEvents events = roomy.events()) {
                assertThat(events.batches()).hasSize(14);
                assertThat(events.bytesInMemory()).isLessThan(roomy.bytesOnDisk() / 4);
            }
        }
    }
}
