package org.sal.tests;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.engine.Progress;
import org.sal.engine.store.StoreException;
import org.sal.formats.event.Event;
import org.sal.storage.folder.Check;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.Disk;
import org.sal.storage.folder.FolderOptions;
import org.sal.storage.folder.Repair;

class DamageTest {
    private static final FolderOptions OPTIONS = Stores.small(24);
    private static final List<String> ALERTS =
            IntStream.range(0, 43).mapToObj(n -> Stores.alert(n, n, 0)).toList();
    private static final String SECOND = "000000000002.seg";

    private final SimulatedDisk whole = new SimulatedDisk();

    @BeforeEach
    void storeTwoFilesAndSomeInTheLog() {
        try (DataFolder folder = DataFolder.write(whole, OPTIONS)) {
            Stores.send(folder, "a", ALERTS.subList(0, 20));
            Stores.send(folder, "b", ALERTS.subList(20, 40));
            Stores.send(folder, "c", ALERTS.subList(40, 43));
        }
    }

    private SimulatedDisk with(String name, UnaryOperator<byte[]> harm) throws IOException {
        SimulatedDisk disk = whole.copy();
        disk.put(name, harm.apply(disk.read(name)));
        return disk;
    }

    private static UnaryOperator<byte[]> flip(int at) {
        return bytes -> {
            bytes[at] ^= (byte) (1 << at % 8);
            return bytes;
        };
    }

    private static List<Check.Finding> damage(Disk disk) {
        return Check.of(disk, Stores.ONE_THREAD, Progress.NONE).damaged();
    }

    private static List<Event> eventsAfterRepair(Disk disk) {
        Repair.of(disk, Stores.ONE_THREAD, Progress.NONE);
        Stores.assertWhole(disk);
        try (DataFolder folder = DataFolder.write(disk, OPTIONS)) {
            return Stores.events(folder);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"log", SECOND})
    void anyFlippedBitAndAnyCutIsFoundAndNeverGivesAWrongAnswer(String name) throws IOException {
        List<Event> all = eventsAfterRepair(whole.copy());
        for (int at = 0; at < whole.read(name).length; at++) {
            int length = at;
            for (SimulatedDisk disk :
                    List.of(with(name, flip(at)), with(name, bytes -> Arrays.copyOf(bytes, length)))) {
                assertThat(damage(disk))
                        .as("at %d", at)
                        .extracting(Check.Finding::file)
                        .containsExactly("disk/" + name);
                if (at % 11 == 0) {
                    byte[] harmed = disk.read(name);
                    try (DataFolder folder = DataFolder.write(disk, OPTIONS)) {
                        assertThat(Stores.records(folder)).isEqualTo(ALERTS);
                    } catch (StoreException refused) {
                        assertThat(refused).hasMessageStartingWith("disk/" + name + " is damaged");
                    }
                    assertThat(eventsAfterRepair(disk))
                            .isSubsetOf(all)
                            .doesNotHaveDuplicates()
                            .hasSizeGreaterThanOrEqualTo(name.equals("log") ? 40 : 23);
                    assertThat(disk.read(name + ".damaged")).isEqualTo(harmed);
                }
            }
        }
    }

    @Test
    void aMissingFileIsNamedWithWhatItHeld() throws IOException {
        whole.delete(SECOND);
        assertThat(damage(whole))
                .containsExactly(new Check.Finding(
                        "disk/" + SECOND,
                        "it is missing",
                        "20 events of b (lines 1 to 20), from 2026-03-30 09:00:00 to 2026-03-31 04:00:00 UTC"));
        assertThatThrownBy(() -> DataFolder.read(whole, OPTIONS))
                .hasMessageContaining(SECOND + " is damaged: it is missing");
        assertThat(eventsAfterRepair(whole)).hasSize(23);
    }

    @Test
    void withoutItsLogAFolderDoesNotPassForEmpty() throws IOException {
        whole.delete("log");
        assertThatThrownBy(() -> DataFolder.write(whole, OPTIONS))
                .hasMessageContaining("log is damaged: it is missing");
        assertThat(eventsAfterRepair(whole)).hasSize(40);
    }

    @Test
    void eventsOutliveTheirDamagedRawRecords() throws IOException {
        String bytes = new String(whole.read(SECOND), ISO_8859_1);
        SimulatedDisk disk =
                with(SECOND, flip(bytes.indexOf(new String(HexFormat.of().parseHex("28b52ffd"), ISO_8859_1)) + 20));
        assertThat(Repair.of(disk, Stores.ONE_THREAD, Progress.NONE))
                .singleElement()
                .asString()
                .contains("All 20 events", "20 of them without their raw records");
        assertThat(eventsAfterRepair(disk)).isEqualTo(eventsAfterRepair(whole));
    }

    @Test
    void aTornWriteIsSetAsideAndNoDamage() throws IOException {
        SimulatedDisk disk = with("log", bytes -> Arrays.copyOf(bytes, bytes.length + 100));
        assertThat(damage(disk)).isEmpty();
        DataFolder.write(disk, OPTIONS).close();
        assertThat(disk.files()).containsEntry("log.torn", 100L);
    }

    @Test
    void aNewerFolderIsRefusedAsSuchAndLeftAlone() throws IOException {
        SimulatedDisk disk = with("log", bytes -> {
            CRC32C checksum = new CRC32C();
            ByteBuffer.wrap(bytes).putInt(8, 2);
            checksum.update(bytes, 0, 12);
            return ByteBuffer.wrap(bytes).putInt(12, (int) checksum.getValue()).array();
        });
        Stream.<Runnable>of(() -> DataFolder.write(disk, OPTIONS), () -> damage(disk), () -> eventsAfterRepair(disk))
                .forEach(use ->
                        assertThatThrownBy(use::run).hasMessageContainingAll("newer SAL", "format 2", "upgrade"));
        assertThat(disk.operations).isZero();
    }
}
