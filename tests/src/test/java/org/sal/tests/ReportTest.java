package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.sal.engine.Sha256;

/** The offline report, and with it the pictures that the web application shares. */
class ReportTest {
    private static final String SHOWN = "document.querySelector('sal-view').shown";

    @TempDir
    static Path scratch;

    private static Chromium browser;
    private static Analyst she;

    @BeforeAll
    static void start() throws IOException {
        browser = new Chromium(scratch.resolve("downloads"));
        she = new Analyst(browser);
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(browser).ifPresent(Chromium::close);
    }

    private static void open(Object... arguments) throws IOException {
        Run run = Run.sal(Stream.concat(Stream.of("analyze", "--output", "html"), Stream.of(arguments))
                .toArray());
        assertThat(run.status()).as(run.err()).isZero();
        browser.driver.get(Files.writeString(Files.createTempFile(scratch, "", ".html"), run.out())
                .toUri()
                .toString());
        she.sees("Inputs and settings");
        she.with("canvas", drawn -> {});
    }

    private static Path alerts(Stream<String> rows) throws IOException {
        return Files.writeString(
                Files.createTempFile(scratch, "", ".csv"),
                rows.collect(Collectors.joining(
                        "\n", "creation_time,classification_text,severity,source_address,target_address\n", "\n")));
    }

    private static Object ask(String expression) {
        return browser.driver.executeScript("return " + expression);
    }

    @Test
    void recordsWhatItRestsOnAndDrawsEachKindOfResult() throws IOException {
        List<Object> arguments = new ArrayList<>(List.of("samples/alerts", "--env", "samples/network.yaml"));
        Stream.of("incidents", "qrock", "prerequisites", "hmm", "attack-graph", "statistics")
                .forEach(module -> arguments.addAll(List.of("--module", module)));
        open(arguments.toArray());
        String digest = Run.sal("analyze", "samples/alerts", "--env", "samples/network.yaml", "--output", "json")
                .json()
                .at("/results/0/digest")
                .asText();
        byte[] file = Files.readAllBytes(Project.ROOT.resolve("samples/alerts/dmz-eve.json"));
        she.sees(
                digest,
                HexFormat.of().formatHex(Sha256.of(file)),
                "network.yaml",
                "A circle's area follows its events",
                "likely next");
        assertThat(she.text("body")).doesNotContain("cannot be drawn");
        assertThat(she.all("sal-result canvas")).isNotEmpty();
        assertThat(she.all("sal-coverage .sal-reached")).hasSizeGreaterThan(1);
        she.findsThePageInOrder();
    }

    @Test
    void hostileTextStaysTextAlsoInTheGraphsFiles() throws Exception {
        String markup = "</script><img src=x onerror=alert(1)> &amp; \u202Eשלום ";
        open(alerts(Stream.of("2026-03-09T14:00:00Z," + markup + "long".repeat(2000) + ",high,<b>me</b>,10.0.0.2")));
        she.sees("</script><img src=x onerror=alert(1)> &amp; [U+202E]", "<b>me</b>");
        assertThat(she.all("img, b")).isEmpty();
        she.findsThePageInOrder();
        she.clicks("GraphML");
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(browser.downloaded("graph.graphml").toFile())
                        .getDocumentElement()
                        .getTextContent())
                .contains("</script><img", "<b>me</b>");
        she.clicks("PNG");
        assertThat(ImageIO.read(browser.downloaded("graph.png").toFile()).getWidth())
                .isGreaterThan(100);
    }

    @Test
    void aCrowdIsFoldedOpensAndSelectsWithTheTimeline() throws IOException {
        open(alerts(IntStream.range(1, 200)
                .boxed()
                .flatMap(host -> Stream.of(
                        (1_773_000_000 + host) + ",EXPLOIT Overflow attempt,critical,192.0.2.9,10.0.0." + host))));
        assertThat((long) ask(SHOWN + ".nodes.length")).isEqualTo(2);
        she.with("sal-story .sal-canvas", canvas -> canvas.sendKeys(Keys.ARROW_LEFT));
        assertThat(she.all(".sal-step.sal-marked")).hasSize(1);
        she.sees("199 hosts");
        she.presses(Keys.ENTER);
        assertThat((long) ask(SHOWN + ".nodes.length")).isEqualTo(14);
        assertThat(ask("""
                (nodes => nodes.some(a => nodes.some(b => a !== b && Math.abs(a.x - b.x) < (a.width + b.width) / 2
                    && Math.abs(a.y - b.y) < (a.height + b.height) / 2)))(%s.nodes)""".formatted(SHOWN))).as("nodes overlap").isEqualTo(false);
        she.with(".sal-step", WebElement::click);
        assertThat((long) ask("document.querySelector('sal-view').cy.$('.chosen').length"))
                .isPositive();
        she.findsThePageInOrder();
    }
}
