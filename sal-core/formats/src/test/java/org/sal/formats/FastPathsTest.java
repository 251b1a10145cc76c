package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.sal.api.Times;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.event.FieldNames;
import org.sal.formats.time.AlertTime;
import org.sal.formats.time.IsoTime;
import org.sal.formats.time.TimeReader;

/** Each hand-written parser against a library, or against the values that its input was made from. */
class FastPathsTest {
    @Property(seed = "1", tries = 400)
    void jsonReadsAsJacksonReadsIt(@ForAll Random random) {
        RandomJson json = new RandomJson(random);
        StringBuilder text = new StringBuilder("{\"a\":1}\n");
        for (int i = 0; i < 40; i++) {
            String record = json.object(3);
            text.append(record).append('\n').append(json.damaged(record)).append('\n');
        }
        byte[] bytes = text.toString().getBytes(UTF_8);
        assertThat(Read.of(bytes)).isEqualTo(Read.plainly(bytes, InputFormat.AUTO));
    }

    @Property(seed = "2", tries = 200)
    void csvReadsAsFastCsvReadsIt(@ForAll Random random) {
        List<String> values = List.of(
                "",
                " ",
                "x",
                " 7",
                "007",
                "é",
                "\"q,\"\"\"",
                "\"two\nlines\"",
                "5\" disk",
                "high",
                "\"\"",
                "\" a \"",
                "\"a\" ",
                " \"a\"",
                "\"cr\r\nlf\"");
        StringBuilder text = new StringBuilder("classification_text,b,severity\n");
        for (int row = 0; row < 30; row++) {
            text.append(IntStream.range(0, 2 + random.nextInt(3))
                            .mapToObj(i -> values.get(random.nextInt(values.size())))
                            .collect(Collectors.joining(",")))
                    .append('\n');
        }
        byte[] bytes = text.toString().getBytes(UTF_8);
        assertThat(Read.of(bytes)).isEqualTo(Read.plainly(bytes, InputFormat.AUTO));
    }

    @Property(seed = "3", tries = 2000)
    void isoTimesReadAsJavaReadsThemAndAreSpeltAgain(@ForAll Random random) {
        int digits = random.nextInt(7);
        OffsetDateTime time = Instant.ofEpochSecond(
                        random.nextLong(-2_000_000_000L, 8_000_000_000L), random.nextInt(1_000_000_000))
                .atOffset(ZoneOffset.ofTotalSeconds(random.nextBoolean() ? 0 : random.nextInt(-48, 57) * 900));
        String fraction = digits == 0 ? "" : "." + "S".repeat(digits);
        DateTimeFormatter format = DateTimeFormatter.ofPattern(
                "uuuu-MM-dd'T'HH:mm:ss" + fraction + List.of("xx", "xxx", "XXX").get(random.nextInt(3)), Locale.ROOT);
        String text = format.format(time);
        IsoTime iso = new IsoTime();
        long micros = iso.read(text.getBytes(UTF_8), 0, text.length());
        assertThat(micros)
                .isEqualTo(Times.micros(OffsetDateTime.parse(text, format).toInstant()));
        assertThat(IsoTime.write(micros, iso.style())).isEqualTo(text);
    }

    @Property(seed = "8", tries = 500)
    void isoAndAlertTimesReadTheSameAfterOthersOfTheirMinuteAsAlone(@ForAll Random random) {
        String fraction = List.of("", ".2", ".250", ".250000", ".250000111").get(random.nextInt(5));
        String zone = List.of("Z", "+0100", "-03:30").get(random.nextInt(3));
        String date = List.of("03/09", "03/09/26", "03/09/2026").get(random.nextInt(3));
        IsoTime iso = new IsoTime();
        AlertTime alert = new AlertTime(new TimeReader(ZoneOffset.UTC));
        for (int i = 0; i < 30; i++) {
            byte[] text = withOneOtherCharacter("2026-03-09T14:07:58" + fraction + zone, random);
            IsoTime alone = new IsoTime();
            long micros = alone.read(text, 0, text.length);
            assertThat(iso.read(text, 0, text.length)).isEqualTo(micros);
            assertThat(micros == Times.NONE || iso.style() == alone.style()).isTrue();

            text = withOneOtherCharacter(date + "-14:07:58" + fraction, random);
            assertThat(outcome(alert, text)).isEqualTo(outcome(new AlertTime(new TimeReader(ZoneOffset.UTC)), text));
        }
    }

    private static byte[] withOneOtherCharacter(String text, Random random) {
        byte[] bytes = text.getBytes(UTF_8);
        String others = "0123456789:.-+Z ";
        if (random.nextBoolean()) {
            bytes[random.nextInt(bytes.length)] = (byte) others.charAt(random.nextInt(others.length()));
        }
        return bytes;
    }

    private static String outcome(AlertTime reader, byte[] text) {
        try {
            return reader.read(text, 0, text.length) + " " + reader.hadFullYear();
        } catch (BadRecord bad) {
            return bad.reason();
        }
    }

    @Property(seed = "9", tries = 2000)
    void wordsShowWhatTheirBytesDo(@ForAll Random random) {
        byte[] bytes = new byte[random.nextInt(8, 200)];
        String common = random.nextBoolean() ? "0123456789." : "abc\t";
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte)
                    (random.nextInt(9) == 0 ? random.nextInt(256) : common.charAt(random.nextInt(common.length())));
        }
        String text = new String(bytes, StandardCharsets.ISO_8859_1);

        assertThat(Bytes.indexOfLineFeed(bytes, 0, bytes.length)).isEqualTo(text.indexOf('\n'));
        assertThat(Bytes.leadingDigitsAndDots(Bytes.word(bytes, 0)))
                .isEqualTo(8 - text.substring(0, 8).replaceFirst("^[0-9.]*", "").length());
    }

    @Property(seed = "7", tries = 300)
    void aTimeReadsTheSameAfterOthersOfItsHourAsAlone(@ForAll Random random) {
        List<String> formats = List.of(
                "MMM dd uuuu HH:mm:ss",
                "uuuu-MM-dd HH:mm:ss,SSS",
                "dd/MMM/uuuu:HH:mm:ss xx",
                "d MMMM uuuu h:mm:ss.S a",
                "EEE MMM d HH:mm:ss uuuu",
                "uuuu-MM-dd HH:mm xxx",
                "uuuu/MM/dd HH:mm:ss:SSS");
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern(formats.get(random.nextInt(formats.size())), Locale.ENGLISH);
        ZoneId zone = ZoneId.of("Europe/Berlin");
        TimeReader reader = new TimeReader(zone);
        Cell cell = new Draft(new FieldNames()).scratch();
        Instant time = Instant.ofEpochSecond(random.nextLong(2_000_000_000L));
        for (int i = 0; i < 20; i++) {
            time = time.plusMillis(random.nextInt(4) == 0 ? 12 * 3_600_000 : random.nextInt(600_000));
            String text = format.format(time.atZone(zone));
            cell.setText(text);
            assertThat(reader.read(cell)).as(text).isEqualTo(new TimeReader(zone).read(text));
        }
    }

    @Property(seed = "4", tries = 500)
    void aFastAlertGivesWhatItWasMadeOfAndNoPartOfItCrashes(@ForAll Random random) {
        boolean ports = random.nextBoolean();
        String source =
                random.nextBoolean() ? "192.0.2." + random.nextInt(256) : "2001:db8::" + random.nextInt(1, 9999);
        String text =
                List.of("ET {odd} [text] a -> b", "x", "é \"quoted\" text").get(random.nextInt(3));
        String category = random.nextBoolean() ? "Misc activity" : null;
        String quote = random.nextBoolean() ? "\"" : "";
        String line = "03/09-14:07:58.000250  [**] [1:2003:4] " + quote + text + quote + " [**] "
                + (category == null ? "" : "[Classification: " + category + "] ") + "[Priority: 1] "
                + (ports ? "{TCP} " + source + ":4000 -> 10.0.0.1:22" : "{ICMP} " + source + " -> 10.0.0.1");
        Map<String, String> event = Read.of(line).only();
        assertThat(event)
                .containsEntry("classification_text", text)
                .containsEntry("source_address", source)
                .containsEntry("signature_id", "2003")
                .containsEntry("rev", "4")
                .containsEntry("severity", "high")
                .containsEntry("creation_time", "2026-03-09T14:07:58.000250Z");
        assertThat(event.get("category")).isEqualTo(category);
        assertThat(event.get("source_port")).isEqualTo(ports ? "4000" : null);

        Read damaged = Read.of(line + "\n" + line.substring(0, random.nextInt(1, line.length())) + "\n"
                + new RandomJson(random).damaged(line));
        assertThat(damaged.events().size() + damaged.rejections().size()).isEqualTo(3);
    }
}
