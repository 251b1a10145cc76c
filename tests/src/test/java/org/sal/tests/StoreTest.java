package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Snapshot;
import org.sal.api.Times;
import org.sal.engine.Workers;
import org.sal.engine.ingest.OrderedEvents;
import org.sal.formats.event.Event;

class StoreTest {
    private static String value(Random random, int kind) {
        return switch (kind) {
            case 0 -> "7";
            case 1 -> Long.toString(random.nextLong() >> random.nextInt(64));
            case 2 -> "\"text " + random.nextInt(5) + "\"";
            case 3 -> "\"" + Long.toHexString(random.nextLong()).repeat(random.nextInt(1, 60)) + "\"";
            case 4 ->
                "\"2026-03-09T14:07:5" + random.nextInt(10)
                        + List.of("Z", ".25+0100", ".123456-05:30", ".1234567Z", "-00:00", "")
                                .get(random.nextInt(6)) + "\"";
            case 5 ->
                List.of("[1,2]", "[1, 2]", "[\"a\"]", "1.50", "1.5", "true", "false", "\"7\"")
                        .get(random.nextInt(8));
            default -> value(random, random.nextInt(6));
        };
    }

    @Property(seed = "1", tries = 25)
    void theStoreGivesBackEveryEventWithItsOrigin(@ForAll Random random) {
        StringBuilder text = new StringBuilder();
        for (int row = random.nextInt(1, 2500); row > 0; row--) {
            text.append("{\"creation_time\":")
                    .append(random.nextInt(9) == 0 ? "null" : String.valueOf(1_773_000_000 + random.nextInt(9999)));
            for (int kind = 0; kind < 7; kind++) {
                for (int odds : List.of(1, 3, 40)) {
                    if (random.nextInt(odds) == 0) {
                        text.append(",\"f" + kind + "_" + odds + "\":").append(value(random, kind));
                    }
                }
            }
            text.append(random.nextInt(50) == 0 ? "}\n\n" : "}\n");
        }
        assertStoredAsRead(text.toString(), random.nextInt(1, 1500));
    }

    /** Such a log is stored through stencils, whose look-ups must not outlive their segment. */
    @Property(seed = "2", tries = 8)
    void soItDoesForALongLogThatRepeatsItself(@ForAll Random random) {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < 6000; row++) {
            int rule = random.nextInt(9);
            text.append(
                    "{\"creation_time\":\"2026-03-09T14:07:%02dZ\",\"classification_text\":\"Rule %d\",\"fixed\":%s,\"any\":%s%s}\n"
                            .formatted(
                                    random.nextInt(60),
                                    rule,
                                    value(new Random(rule), rule),
                                    value(random, rule % 7),
                                    rule == 0 ? ",\"rare\":1.5" : ""));
        }
        assertStoredAsRead(text.toString(), random.nextInt(1, 1500));
    }

    private static void assertStoredAsRead(String text, int segmentRows) {
        List<Event> plain = new ArrayList<>();
        Lab.read(text, () -> new OrderedEvents(plain::add), new Workers(3));
        List<Event> stored = new ArrayList<>();
        new Lab(text, segmentRows, 3).store.snapshot().batches().forEach(batch -> stored.addAll(eventsOf(batch)));
        stored.sort(Comparator.comparing(Event::origin));
        assertThat(stored).isEqualTo(plain);
    }

    static List<Event> eventsOf(Batch batch) {
        List<Event> events = IntStream.range(0, batch.size())
                .mapToObj(row -> new Event(batch.origin(row), new HashMap<>()))
                .toList();
        for (String field : batch.fields()) {
            Column column = batch.column(field);
            assertThat(IntStream.range(0, column.distinctValues())
                            .mapToObj(column::value)
                            .distinct()
                            .count())
                    .isEqualTo(column.distinctValues());
            for (int row = 0; row < batch.size(); row++) {
                if (column.at(row) != null) {
                    events.get(row).fields().put(field, column.at(row));
                }
            }
        }
        long[] times =
                Arrays.stream(batch.times()).filter(time -> time != Times.NONE).toArray();
        assertThat(batch.firstTime()).isEqualTo(Arrays.stream(times).min().orElse(Times.NONE));
        assertThat(batch.lastTime()).isEqualTo(Arrays.stream(times).max().orElse(Times.NONE));
        return events;
    }

    @Test
    void aSnapshotDoesNotSeeLaterEvents() {
        Lab lab = new Lab("{\"a\":1}");
        Snapshot before = lab.store.snapshot();
        Lab.read("{\"b\":2}", lab.store::appender, lab.workers);
        assertThat(before.size()).isEqualTo(1);
        assertThat(before.fields()).doesNotContain("b");
        assertThat(lab.store.snapshot().size()).isEqualTo(2);
    }
}
