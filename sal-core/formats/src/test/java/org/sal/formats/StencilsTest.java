package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import org.sal.formats.bytes.Chunk;
import org.sal.formats.bytes.ChunkCutter;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Event;
import org.sal.formats.event.EventSink;
import org.sal.formats.event.FieldNames;
import org.sal.formats.event.Stencil;

/** Long logs in which much repeats, as stencils read them and as the plain parsers do. */
@StatisticsReport(onFailureOnly = true)
class StencilsTest {
    private static final int RECORDS = 2500;
    private static final List<String> ADDRESSES =
            List.of("2001:0db8::1", " 10.0.0.1", " ", "", "host", "é", "10.0.0.1:80", "1.2.3.4.5.6.7.8.9.10");
    private static final List<String> PORTS =
            List.of("65535", "65536", "0", "080", "-1", "80.0", "\"80\"", "\"http\"", "null", "", "123456789");
    private static final List<String> TIMES = List.of(
            "2026-03-09T14:07:60.000001+0000",
            "2026-03-09T14:07:58.123456789+0000",
            "2026-03-09T14:07:58.250000+0100",
            "2026-03-09T14:07:58Z",
            "2026-03-09 14:07:58",
            "Mar  9 14:07:58",
            "1773065278",
            "2026-03-09T14:07:5x.250000+0000",
            "soon");
    private static final List<String> ALERT_TIMES = List.of(
            "03/09-14:07:60.000001",
            "03/09-14:07:58",
            "03/09/26-14:07:58.250000",
            "03/09/2026-14:07:58.250000",
            "12/31-23:59:59.000000",
            "02/30-14:07:58.250000",
            "03/09-14:07:58.25000x",
            "03/09-14:07:58.250000,1,2");

    private Random random = new Random();

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String mostly(Object usual, List<String> rare) {
        return random.nextInt(40) == 0 ? any(rare) : usual.toString();
    }

    private String address() {
        return mostly("10.0." + random.nextInt(3) + "." + random.nextInt(256), ADDRESSES);
    }

    private String port() {
        return mostly(random.nextInt(65_536), PORTS);
    }

    private String seconds() {
        return "14:0" + random.nextInt(40) / 39 + ":" + (10 + random.nextInt(50)) + "."
                + (100_000 + random.nextInt(900_000));
    }

    private String time() {
        return mostly("2026-03-09T" + seconds() + "+0000", TIMES);
    }

    private String eve(String more) {
        int rule = random.nextInt(12);
        return "{\"timestamp\":\"" + time() + "\",\"flow_id\":" + (random.nextLong() >>> random.nextInt(4, 64))
                + ",\"event_type\":\"" + mostly("alert", List.of("drop", "dns")) + "\",\"src_ip\":\"" + address()
                + "\",\"src_port\":" + port()
                + ",\"dest_ip\":\"" + address() + "\",\"dest_port\":" + port()
                + (rule == 0
                        ? ""
                        : ",\"alert\":{\"signature_id\":" + rule * rule * rule + ",\"signature\":\"Rule " + rule
                                + "\",\"severity\":" + mostly(rule % 4, PORTS) + ",\"metadata\":{\"cve\":[\"CVE_2021_"
                                + rule + "\"]}}")
                + ",\"url\":\"" + mostly("\\/" + random.nextInt(99), List.of("", "\\u00e9", "\\", "plain"))
                + "\",\"seen\":" + random.nextBoolean()
                + ",\"ttl\":[" + random.nextInt(9) + "],\"age\":" + mostly(random.nextInt(9) + ".5", PORTS)
                + ",\"more\":" + more + ",\"start\":\"" + time() + "\"}";
    }

    private String wazuh(String more) {
        int rule = random.nextInt(6);
        return "{\"agent\":{\"ip\":\"" + address() + "\",\"name\":\"a" + random.nextInt(9) + "\"},\"rule\":{\"level\":"
                + mostly(3 * rule, PORTS)
                + ",\"id\":\"" + rule + "\",\"description\":\"Rule " + rule + "\",\"groups\":[\"g" + random.nextInt(2)
                + "\"]},\"data\":"
                + (rule == 0
                        ? eve(more)
                        : "{\"srcport\":\"" + random.nextInt(66_000) + "\",\"srcip\":\"" + mostly("10.0.0.9", ADDRESSES)
                                + "\"}")
                + ",\"@timestamp\":\"" + time() + "\",\"id\":" + mostly("\"" + random.nextInt() + "\"", PORTS) + "}";
    }

    private String ours(String more) {
        return "{\"creation_time\":\"" + time() + "\",\"classification_text\":\"Rule " + random.nextInt(5)
                + "\",\"source_address\":\"" + address() + "\",\"target_port\":" + port() + ",\"severity\":\""
                + any(List.of("high", "odd")) + "\",\"more\":" + more + "}";
    }

    private String fastAlert(String year) {
        int rule = random.nextInt(12);
        return mostly("03/09" + year + "-" + seconds(), ALERT_TIMES) + "  [**] [1:" + rule * rule * rule + ":1] Rule {"
                + rule + "} [**] "
                + (rule % 3 == 0 ? "" : "[Classification: Kind " + rule + "] ") + "[Priority: " + rule % 4 + "] {"
                + mostly("TCP", List.of("UDP", "ICMP", "")) + "} " + address() + ":" + port() + " -> " + address() + ":"
                + port();
    }

    @Property(seed = "1", tries = 30)
    void jsonReadsAsWithoutThem(@ForAll long seed) throws IOException {
        random = new Random(seed);
        List<String> objects = List.of(new RandomJson(random).object(2), new RandomJson(random).object(2));
        List<Function<String, String>> products = List.of(this::eve, this::wazuh, this::ours);
        int usual = random.nextInt(products.size());
        compare(() -> products.get(random.nextInt(20) == 0 ? random.nextInt(products.size()) : usual)
                .apply(any(objects)));
    }

    @Property(seed = "2", tries = 20)
    void fastAlertsReadAsWithoutThem(@ForAll long seed) throws IOException {
        random = new Random(seed);
        String year = any(List.of("", "/26", "/2026"));
        compare(() -> fastAlert(year));
    }

    private void compare(Supplier<String> records) throws IOException {
        StringBuilder text = new StringBuilder("{\"a\":1}\n".repeat(30));
        for (int i = 0; i < RECORDS; i++) {
            text.append(random.nextInt(30) == 0 ? new RandomJson(random).damaged(records.get()) : records.get())
                    .append('\n');
        }
        byte[] bytes = text.toString().getBytes(UTF_8);
        Read fast = Read.of(bytes);
        Read plain = Read.plainly(bytes, InputFormat.AUTO);

        assertThat(fast.rejections()).isEqualTo(plain.rejections());
        assertThat(fast.guesses()).isEqualTo(plain.guesses());
        // As text, the order of the fields counts too.
        assertThat(fast.events())
                .map(Event::toString)
                .isEqualTo(plain.events().stream().map(Event::toString).toList());
        // Some random objects are beyond the fast scanner, and so have no stencil.
        Statistics.label("stencils are used")
                .collect(fitting(bytes) > RECORDS / 20)
                .coverage(often -> often.check(true).percentage(share -> share > 50));
    }

    private static int fitting(byte[] bytes) throws IOException {
        int[] count = {0};
        EventSink counter = new EventSink() {
            @Override
            public void add(Draft draft, String source, long line, int position) {}

            @Override
            public void add(Stencil stencil, Draft draft, String source, long line, int position) {
                count[0]++;
            }
        };
        try (Source source = new Source(
                "in", new ByteArrayInputStream(bytes), Read.WRITTEN, ReadOptions.DEFAULT, ChunkCutter.Tap.NONE)) {
            ChunkParser parser = new ChunkParser(new FieldNames());
            for (Chunk chunk = new Chunk(); source.next(chunk); ) {
                parser.parse(source, chunk, counter);
            }
        }
        return count[0];
    }
}
