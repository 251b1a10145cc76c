package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.sal.engine.live.IncidentBook;

/** A day at the web application, step by step, in one browser against one real server. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class AnalystsDayTest {
    private static final String PASSWORD = "a long enough password";
    private static final String HOSTILE = "<img src=x onerror=alert(1)> \u202Eשלום " + "long".repeat(300);
    private static final Path ALERTS = Project.ROOT.resolve("samples/alerts");

    @TempDir
    static Path scratch;

    private static Served server;
    private static Chromium browser;
    private static Analyst she;
    private static String story;

    @BeforeAll
    static void start() throws IOException {
        browser = new Chromium(scratch.resolve("downloads"));
        she = new Analyst(browser);
        serve("data");
    }

    private static void serve(String folder) {
        server = new Served(
                scratch.resolve(folder),
                Map.of("SAL_ADMIN_TOKEN", Served.TOKEN, "SAL_ADMIN_PASSWORD", PASSWORD, "SAL_INPUTS_SILENCE", "2s"));
    }

    private static void restart(String folder, String page) {
        browser.driver.get("about:blank");
        server.close();
        serve(folder);
        browser.driver.get(server.address.resolve("/" + page).toString());
        she.logsIn("admin", PASSWORD);
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(browser).ifPresent(Chromium::close);
        Optional.ofNullable(server).ifPresent(Served::close);
    }

    @AfterEach
    void eachStepEndsOnAPageInOrder() throws IOException {
        she.findsThePageInOrder();
        assertThat(server.log()).doesNotContain("fault");
    }

    private static void send(String time, String text, String source, String target) {
        server.api(
                "POST",
                "events",
                Map.of(
                        "creation_time",
                        time,
                        "classification_text",
                        text,
                        "severity",
                        "critical",
                        "source_address",
                        source,
                        "target_address",
                        target));
    }

    private static void openStory() {
        browser.driver.get(server.address.resolve("/" + story).toString());
        she.sees("Timeline", "Evidence: ");
    }

    @Test
    void step01StartsAtALoginAndAnEmptyState() throws IOException {
        browser.driver.get(server.address.toString());
        she.sees("Log in");
        she.findsThePageInOrder();
        she.logsIn("admin", PASSWORD);
        she.sees("No events are stored yet", "Import", "Load the demo");
        for (String page :
                List.of("Incidents", "Search", "Network", "Suppressions", "Sources", "Access", "Audit trail")) {
            she.visits(page);
            she.findsThePageInOrder();
        }
    }

    @Test
    void step02ImportsMixedFilesAfterAPreviewAndOnlyOnce() throws IOException {
        Path packed = scratch.resolve("dmz-eve.json.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write((Files.readString(ALERTS.resolve("dmz-eve.json")) + "{\"cut off\n").getBytes(UTF_8));
        }
        Path[] files = {
            packed,
            ALERTS.resolve("border-snort.log"),
            ALERTS.resolve("core-idmef.xml"),
            ALERTS.resolve("office-cee.log")
        };
        she.visits("Import");
        she.drops(files);
        she.sees("Import 4 files", "Suricata EVE", "IDMEF", "name no zone");
        she.types("Time zone", "Europe/Berlim");
        assertThat(she.errorBeside("Time zone")).contains("Did you mean Europe/Berlin?");
        she.findsThePageInOrder();
        she.types("Time zone", "UTC");
        browser.await("the guess to go", () -> !she.text("body").contains("name no zone"));
        she.clicks("Import 4 files");
        she.sees("1,101 read = 1,100 stored + 0 duplicate + 1 rejected");
        she.drops(files);
        she.clicks("Import 4 files");
        she.sees("1,101 read = 0 stored + 1,100 duplicate + 1 rejected");
        she.clicks("Open the rejected records");
        she.sees("dmz-eve.json.gz:209", "{\"cut off");
    }

    @Test
    void step03SeesASensorGoSilent() {
        she.visits("Sources");
        send("2026-03-09T03:00:00Z", HOSTILE, "203.0.113.7", "203.0.113.8");
        she.sees("http:token:(administrator)", "silent");
    }

    @Test
    void step04WorksTheQueueByKeyboardWhileItUpdates() throws IOException {
        she.visits("Overview");
        she.sees("The best open incidents", "1,101");
        she.findsThePageInOrder();
        she.visits("Incidents");
        she.sees("1,101 events, 1 incident worth a look", "Scored on", "<img src=x onerror=alert(1)> \\u202e");
        she.presses("jjk");
        String row = browser.driver.switchTo().activeElement().getDomAttribute("href");
        int rows = she.all("a.incident").size();
        send("2026-03-09T20:00:00Z", "A late arrival", "203.0.113.20", "203.0.113.21");
        she.sees("1,102 events", "The ranking has changed");
        assertThat(she.all("a.incident"))
                .hasSize(rows)
                .first()
                .isEqualTo(browser.driver.switchTo().activeElement());
        she.findsThePageInOrder();
        she.presses(Keys.ENTER);
        she.sees("Triage");
        assertThat(browser.driver.getCurrentUrl()).endsWith(row);
        story = row;
    }

    @Test
    void step05ReadsTheStoryAsAGraphBesideATimeline() {
        openStory();
        she.sees("Evidence: " + server.get(story).get("count") + " events");
        assertThat(she.all("sal-story canvas")).isNotEmpty();
        assertThat(she.all("sal-story .sal-step")).hasSizeGreaterThan(3);
    }

    @Test
    void step06GoesFromAStepToItsEventsAndTheirRawRecords() throws IOException {
        openStory();
        she.with("//sal-story//*[contains(@class, 'sal-step')][contains(., 'CVE-2021-41773')]", WebElement::click);
        she.sees("Evidence: 3 events of EXPLOIT");
        she.with("vaadin-grid button.time", WebElement::click);
        Matcher place =
                Pattern.compile("([a-z-]+\\.[a-z]+)(?:\\.gz)?, line (\\d+)").matcher(she.text(".event p"));
        assertThat(place.matches()).as(she.text(".event p")).isTrue();
        assertThat(she.text(".event pre"))
                .isEqualTo(
                        Files.readAllLines(ALERTS.resolve(place.group(1))).get(Integer.parseInt(place.group(2)) - 1));
    }

    @Test
    void step07SeesThePathOnTheMapOnceThereIsADescription() throws IOException {
        browser.driver.get(server.address + "/environment");
        she.drops(Files.writeString(scratch.resolve("wrong.yaml"), "hosts: {web: {addresses: [300.1.1.1]}}\n"));
        she.sees("wrong.yaml:1", "There are no files");
        she.drops(Project.ROOT.resolve("samples/network.yaml"));
        she.sees("network.yaml", "CVE-2021-41773");
        she.findsThePageInOrder();
        Served.until(
                "the story to name hosts", () -> server.get(story).toString().contains("\"next\""));
        she.clicks("See the map");
        she.sees("Its story");
        browser.await(
                "the legend", () -> she.text("sal-map").toLowerCase(Locale.ROOT).matches("(?s).*observed.*next.*"));
    }

    @Test
    void step08PivotsOnValuesAndExportsWhatTheCommandLineGives() throws IOException {
        she.visits("Search");
        she.sees("1,102 events");
        she.types("Query", "severty:high");
        she.with(".form vaadin-button", WebElement::click);
        assertThat(she.errorBeside("Query")).contains("Did you mean severity?");
        assertThat(she.typed("Query")).isEqualTo("severty:high");
        browser.driver.navigate().back();

        she.with("//*[@class='top']//a[.='high']", WebElement::click);
        she.sees(server.total("severity:high") + " events");
        String loudest = server.get("events/groups?q=severity:high&by=classification_text")
                .findValue("classification_text")
                .asText();
        // The link to exclude a value shows once the keyboard reaches it.
        she.with("//*[@class='top']//a[.='" + loudest + "']", link -> link.sendKeys(Keys.TAB));
        she.presses(Keys.ENTER);
        String query = "severity:high AND NOT classification_text:\"" + loudest + "\"";
        she.sees(server.total(query) + " events");
        assertThat(she.typed("Query")).isEqualTo(query);
        she.clicks("Export CSV");
        assertThat(browser.downloaded("events.csv"))
                .hasContent(Run.sal("query", query, "--data", scratch.resolve("data"), "--output", "csv")
                        .out());
        browser.driver.navigate().back();
        she.sees(server.total("severity:high") + " events");
    }

    @Test
    void step09SuppressesAfterAPreviewAndUndoes() throws IOException {
        browser.driver.get(server.address + "/search?q=source_address:203.0.113.20");
        she.clicks("Suppress these");
        she.clicks("Preview");
        she.sees("This would hide 1 event", "A late arrival");
        she.clicks("Suppress");
        assertThat(she.errorBeside("Reason")).contains("needs a reason");
        she.findsThePageInOrder();
        she.types("Reason", "Our own scanner");
        she.clicks("Suppress");
        Served.until(
                "the incident to go", () -> !server.get("incidents").toString().contains("A late arrival"));
        assertThat(server.get("suppressions").get(0).has("until")).isTrue();
        she.clicks("Undo");
        she.sees("undone by admin");
        Served.until(
                "the incident to return",
                () -> server.get("incidents").toString().contains("A late arrival"));
    }

    @Test
    void step10DecidesAndLosesNothingToAColleagueOrACrash() {
        openStory();
        she.chooses("Status", "investigating");
        she.chooses("Verdict", "attack");
        she.types("Note", "Called <b>the owner</b>.");
        server.api("PATCH", story, Map.of("assignee", "colleague"));
        she.clicks("Save");
        she.sees("Someone has changed this incident meanwhile");
        she.clicks("Save");
        she.sees("investigating, verdict attack, assigned to colleague");
        she.with("//*[@class='history']//span[.='Called <b>the owner</b>.']", note -> {});

        restart("data", story);
        she.sees("investigating, verdict attack, assigned to colleague", "Called <b>the owner</b>.");
    }

    @Test
    void step11HandsOverOneFileThatOpensOffline() {
        openStory();
        she.clicks("Save as HTML");
        browser.driver.get(
                browser.downloaded(story.replace("s/", "-") + ".html").toUri().toString());
        she.sees(
                "Timeline",
                "verdict attack",
                "dmz-eve.json.gz",
                server.get("imports").findValue("sha256").asText());
    }

    @Test
    void step12TriesAMethodComparesRunsAndCancels() throws IOException {
        browser.driver.get(server.address + "/jobs");
        she.chooses("Module", "qrock");
        she.types("threshold", "high");
        she.clicks("Run");
        assertThat(she.errorBeside("threshold")).contains("must be");
        she.findsThePageInOrder();
        she.types("threshold", "1");
        she.clicks("Run");
        she.with("sal-result canvas, sal-result svg", picture -> {});
        browser.driver.navigate().back();
        she.sees("threshold=1");
        she.clicks("Run");
        she.chooses("Compare with", "threshold=1");
        she.sees("Listed only by this run");
        she.findsThePageInOrder();

        server.api(
                "POST",
                "modules",
                TestJars.module(
                        "patient", "while (true) { context.progress(1, 3); LockSupport.parkNanos(9_000_000); }"));
        browser.driver.get(server.address + "/jobs?module=patient");
        she.clicks("Run");
        she.sees("The job is running");
        she.clicks("Cancel");
        she.sees("The job was cancelled");
    }

    @Test
    void step13ExtendsWithAModuleAndKeepsItWhenABrokenOneComes() throws IOException {
        byte[] jar = TestJars.module("mine", "return titled(\"Found by mine\");");
        browser.driver.get(server.address + "/modules");
        she.drops(Files.write(scratch.resolve("mine.jar"), jar));
        she.sees("mine");
        she.drops(Files.write(scratch.resolve("half.jar"), Arrays.copyOf(jar, jar.length / 2)));
        assertThat(she.text(".problem:not(:empty)")).contains("JAR");
        she.findsThePageInOrder();
        she.with("//tr[td[.='mine']]//a[.='Run']", WebElement::click);
        she.sees("For a test.");
        she.with(".form vaadin-button", WebElement::click);
        she.sees("Found by mine");
    }

    @Test
    void thenAViewerReadsAndChangesNothing() throws IOException {
        browser.driver.get(server.address + "/access");
        she.types("New user", "reader");
        she.clicks("Add the user");
        String oneTime = she.text("vaadin-dialog-overlay pre");
        she.clicks("Close");
        she.visits("Audit trail");
        she.sees("add a user", "reader as viewer", "triage incident", "upload a module");
        she.clicks("Log out");
        she.logsIn("reader", oneTime);
        she.with("[name=chosen]", input -> input.sendKeys(PASSWORD + "\t" + PASSWORD + "\n"));
        she.sees("Overview");
        for (String page : List.of(story, "suppressions", "jobs", "modules", "environment", "sources")) {
            browser.driver.get(server.address + "/" + page);
            she.with(".page h1", heading -> {});
            assertThat(
                            she.all(
                                    "vaadin-button, vaadin-upload, vaadin-select:not([readonly]), vaadin-checkbox:not([disabled])"))
                    .as(page)
                    .isEmpty();
        }
        for (String page : List.of("import", "access", "audit")) {
            browser.driver.get(server.address + "/" + page);
            she.sees("The role viewer may not do this.");
        }
    }

    @Test
    void withAnEmptyFolderTheDemoBringsAnAttack() {
        restart("demo", "");
        she.clicks("Load the demo");
        she.sees("The best open incidents");
        she.visits("Incidents");
        Served.until("the whole day", () -> server.total("") == 20_000);
        she.sees("20,000 events", "EXPLOIT");
        assertThat(server.get("incidents").at("/findings/0/score").asDouble()).isGreaterThan(IncidentBook.WORTH_A_LOOK);
    }
}
