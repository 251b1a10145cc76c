package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sal.api.Fields;
import org.sal.api.Key;
import org.sal.api.Snapshot;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.engine.Workers;
import org.sal.engine.ingest.OrderedEvents;
import org.sal.formats.event.Event;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Groups;
import org.sal.storage.query.Histogram;
import org.sal.storage.query.Listing;
import org.sal.storage.query.Period;
import org.sal.storage.query.Query;

/** Groups, histograms and listings, against the same worked out event by event. */
class AnswersTest {
    private static final Workers WORKERS = new Workers(2);

    private static String record(Random random) {
        return "{\"classification_text\":\"" + (char) ('a' + random.nextInt(4)) + "\""
                + (random.nextInt(9) == 0 ? "" : ",\"creation_time\":" + (1_773_000_000 + 600 * random.nextInt(40)))
                + (random.nextInt(5) == 0
                        ? ""
                        : ",\"target_port\":" + List.of(0, 22, 445, 65_535).get(random.nextInt(4)))
                + ",\"wide\":"
                + List.of(-1L, 7L, 131_071L, 1L << 29, 1L << 40).get(random.nextInt(1 + random.nextInt(5)))
                + ",\"tags\":"
                + List.of("[\"x\",\"y\",\"x\"]", "\"x\"", "3", "null").get(random.nextInt(4))
                + (random.nextBoolean() ? "" : ",\"target_address\":\"10.0.0." + random.nextInt(3) + "\"")
                + (random.nextInt(30) > 0 ? "" : ",\"target_address_1\":\"10.0.0." + random.nextInt(3) + "\"") + "}";
    }

    private static long timeOf(Event event) {
        return event.fields().get(Fields.CREATION_TIME) instanceof Value.Time time ? time.micros() : Times.NONE;
    }

    private static Stream<Key> keysOf(Event event, List<String> fields) {
        if (fields.size() > 1) {
            return Stream.of(new Key(fields.stream().map(event.fields()::get).toArray(Value[]::new)));
        }
        List<Key> keys = Stream.of(fields.get(0), fields.get(0) + "_1")
                .map(event.fields()::get)
                .filter(Objects::nonNull)
                .flatMap(value -> value.items().stream())
                .distinct()
                .map(Key::new)
                .toList();
        return keys.isEmpty() ? Stream.of(new Key(new Value[1])) : keys.stream();
    }

    @Property(seed = "1", tries = 25)
    void answersFromAFolderAreThoseOfThePlainEvents(@ForAll Random random) throws IOException {
        List<String> records = Stream.generate(() -> record(random)).limit(700).toList();
        List<Event> plain = new ArrayList<>();
        Lab.read(String.join("\n", records), () -> new OrderedEvents(plain::add), WORKERS);
        Period period = random.nextBoolean()
                ? Period.ALWAYS
                : Period.of("2026-03-08T21:00", "2026-03-09T01:00", ZoneOffset.UTC, Stores.NOW);
        boolean all = random.nextBoolean();
        plain.removeIf(event -> timeOf(event) < period.since()
                || timeOf(event) >= period.until()
                || (!all
                        && (Value.of(22).equals(event.fields().get("target_port"))
                                || Value.of(7).equals(event.fields().get("wide")))));

        try (DataFolder folder = DataFolder.write(new SimulatedDisk(), Stores.small(random.nextInt(10, 400)))) {
            Stores.send(folder, "in", records);
            Snapshot events = new Query(all ? "" : "NOT (target_port:22 OR wide:7)", ZoneOffset.UTC, period)
                    .select(folder.events(), WORKERS);
            for (String by : List.of(
                    "classification_text",
                    "target_port",
                    "wide",
                    "tags",
                    "target_address",
                    "source_user",
                    "tags,target_port")) {
                assertGroups(events, plain, List.of(by.split(",", -1)), random.nextInt(6));
            }
            assertHistogram(Histogram.of(events, Times.HOUR, ZoneOffset.ofHoursMinutes(5, 30), WORKERS), plain);
            assertListing(events, plain, random.nextBoolean(), random.nextInt(800));
        }
    }

    private static void assertGroups(Snapshot events, List<Event> plain, List<String> fields, int most) {
        Map<Key, Long> counts = plain.stream()
                .flatMap(event -> keysOf(event, fields))
                .collect(Collectors.groupingBy(key -> key, TreeMap::new, Collectors.counting()));
        List<Groups.Group> largest = counts.entrySet().stream()
                .map(count -> new Groups.Group(count.getKey(), count.getValue()))
                .sorted(Comparator.comparingLong(group -> -group.events()))
                .limit(most)
                .toList();
        assertThat(Groups.of(events, fields, most, WORKERS)).isEqualTo(new Groups(largest, counts.size()));
    }

    private static void assertHistogram(Histogram histogram, List<Event> plain) {
        assertThat(histogram.first() % Times.HOUR).isEqualTo(30 * Times.MINUTE);
        assertThat(histogram.withoutTime())
                .isEqualTo(plain.stream()
                        .filter(event -> timeOf(event) == Times.NONE)
                        .count());
        for (int span = 0; span < histogram.counts().size(); span++) {
            long start = histogram.startOf(span);
            assertThat(histogram.counts().get(span))
                    .isEqualTo(plain.stream()
                            .filter(event -> timeOf(event) >= start && timeOf(event) < start + Times.HOUR)
                            .count());
        }
    }

    private static void assertListing(Snapshot events, List<Event> plain, boolean newest, int most) throws IOException {
        Comparator<Event> order = Comparator.comparingLong(AnswersTest::timeOf).thenComparing(Event::origin);
        List<Event> listed = new ArrayList<>();
        new Listing(events, newest).forEachPage(most, listed::addAll);
        List<Event> ordered = plain.stream()
                .sorted(Comparator.comparing((Event event) -> timeOf(event) == Times.NONE)
                        .thenComparing(newest ? order.reversed() : order))
                .toList();
        assertThat(listed).isEqualTo(ordered.stream().limit(most).toList());
        Listing listing = new Listing(events, newest);
        for (int offset = 0; offset < ordered.size(); offset += 37) {
            assertThat(listing.slice(offset, 50))
                    .isEqualTo(ordered.stream().skip(offset).limit(50).toList());
        }
    }

    @Test
    void aListingOfSeveralPagesHasEachEventOnce() throws IOException {
        Lab lab = new Lab(
                IntStream.range(0, 45_000)
                        .mapToObj(n -> (1_773_000_000 + n * 7 % 5) + ",x\n")
                        .collect(Collectors.joining("", "creation_time,classification_text\n", "")),
                10_000,
                2);
        List<Event> listed = new ArrayList<>();
        new Listing(lab.store.snapshot(), false).forEachPage(Long.MAX_VALUE, listed::addAll);
        assertThat(listed.stream().map(Event::origin).distinct().count())
                .isEqualTo(listed.size())
                .isEqualTo(45_000);
        assertThat(listed).isSortedAccordingTo(Comparator.comparingLong(AnswersTest::timeOf));
    }

    @Test
    void aSegmentOutsideThePeriodIsNotRead() throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        try (DataFolder folder = DataFolder.write(disk, Stores.small(4))) {
            Stores.send(folder, "old", List.of(Stores.alert(1, 50, 0), Stores.alert(2, 49, 0), Stores.alert(3, 48, 0)));
            Stores.send(folder, "new", List.of(Stores.alert(4, 1, 0)));
            disk.delete("000000000001.seg");
            assertThat(new Query("n:>0", ZoneOffset.UTC, Period.of("3h", null, ZoneOffset.UTC, Stores.NOW))
                            .select(folder.events(), WORKERS)
                            .size())
                    .isEqualTo(1);
        }
    }
}
