package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sal.tests.TestJars.module;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.engine.modules.LoadedJar;

/** Jobs, modules and the environment over HTTP. The tests share a server, and each leaves the others' modules alone. */
class JobRoutesTest {
    @TempDir
    static Path data;

    private static Served server;

    @BeforeAll
    static void start() throws IOException {
        assertThat(Run.sal("ingest", "samples/alerts", "--data", data).status()).isZero();
        Files.writeString(data.resolve("sal.yaml"), "jobs: {grace: 3s}");
        server = new Served(data);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static JsonNode run(Map<String, Object> request) {
        String route = "jobs/" + server.api("POST", "jobs", request).get("id").asText();
        Served.until("the job to end", () -> server.get(route).has("finished"));
        return server.get(route);
    }

    private static JsonNode listed(String id) {
        return server.get("modules")
                .valueStream()
                .filter(module -> module.get("id").asText().equals(id))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aJobGivesWhatAnalyzeGives() throws IOException {
        JsonNode job = run(Map.of(
                "module",
                "aggregate",
                "settings",
                Map.of("gap", "1h"),
                "query",
                "severity:>=medium",
                "since",
                "2026-03-09T10:00",
                "until",
                "2026-03-09T15:00",
                "top",
                2,
                "backend",
                "cpu"));
        JsonNode batch = Run.sal(
                        "analyze",
                        "--data",
                        data,
                        "--module",
                        "aggregate",
                        "--set",
                        "aggregate.gap=1h",
                        "--query",
                        "severity:>=medium",
                        "--since",
                        "2026-03-09T10:00",
                        "--until",
                        "2026-03-09T15:00",
                        "--top",
                        2,
                        "--output",
                        "json")
                .json();
        assertThat(job.get("state").asText()).isEqualTo("done");
        assertThat(job.get("events")).isEqualTo(batch.get("selected")).isNotEqualTo(batch.get("events"));
        assertThat(job.at("/result/digest")).isEqualTo(batch.at("/results/0/digest"));
        assertThat(job.at("/result/findings")).hasSize(2).isEqualTo(batch.at("/results/0/findings"));
        assertThat(server.get("jobs?limit=1").get(0).get("id")).isEqualTo(job.get("id"));
        assertThat(server.asAdministrator("GET", "/actuator/prometheus", null).body())
                .contains(
                        "sal_jobs_ended_seconds_count{module=\"aggregate\",state=\"done\"}",
                        "sal_jobs_pending{state=\"queued\"}");
    }

    @Test
    void aJobRunsOnTheBackEndThatItNames() {
        Twinned.requireDevice();
        JsonNode onThreads = run(Map.of("module", "qrock", "backend", "cpu")).get("result");
        for (String backend : List.of("opencl", "mapreduce")) {
            JsonNode job = run(Map.of("module", "qrock", "backend", backend));
            assertThat(job.at("/result/backend").asText()).as(job.toString()).isEqualTo(backend);
            assertThat(job.at("/result/digest")).isEqualTo(onThreads.get("digest"));
        }
        assertThat(server.log()).doesNotContain("hadoop");
    }

    @Test
    void continuousModulesSkipSuppressedEventsAsAnalyzeDoesWithTheSavedList() throws IOException {
        String suppression = "suppressions/"
                + server.api("POST", "suppressions", Map.of("query", "severity:low", "reason", "noise"))
                        .get("id");
        server.api("PUT", "live", Map.of("modules", List.of(Map.of("module", "aggregate"))));
        Path saved = Files.writeString(
                data.resolve("suppressions.json"), server.get("suppressions").toString());
        JsonNode batch = Run.sal(
                        "analyze", "--data", data, "--module", "aggregate", "--suppressions", saved, "--output", "json")
                .json();
        Served.until(
                "a continuous run", () -> server.get("live/results/aggregate").has("result"));
        assertThat(server.get("live/results/aggregate").at("/result/digest")).isEqualTo(batch.at("/results/0/digest"));
        assertThat(batch.get("selected").asLong())
                .isEqualTo(server.total("NOT severity:low"))
                .isLessThan(server.total(""));

        server.api("DELETE", suppression, null);
        Served.until(
                "all events to count again",
                () -> server.get("live/results/aggregate").get("events").equals(batch.get("events")));
    }

    @Test
    void aRequestThatCannotRunIsRefusedAtOnce() {
        Map.<String, Map<String, Object>>of(
                        "'module' is missing", Map.of(),
                        "Did you mean qrock", Map.of("module", "qrok"),
                        "rock.clusters must be", Map.of("module", "rock", "settings", Map.of("clusters", -1)),
                        "'since' takes a time", Map.of("module", "rock", "since", "then"),
                        "'top' must be a number or all", Map.of("module", "rock", "top", -1),
                        "send the content in 'files'",
                                Map.of(
                                        "module",
                                        "prerequisites",
                                        "settings",
                                        Map.of(
                                                "knowledge",
                                                data.resolve("sal.yaml").toString())),
                        "rock.gap takes no files", Map.of("module", "rock", "files", Map.of("gap", List.of())),
                        "is not Base64",
                                Map.of(
                                        "module",
                                        "prerequisites",
                                        "files",
                                        Map.of("knowledge", List.of(Map.of("name", "a", "base64", "?")))))
                .forEach((reason, request) ->
                        server.asAdministrator("POST", "jobs", request).assertProblem(400, reason));
        server.asAdministrator("POST", "jobs", Map.of("module", "rock", "query", "x".repeat(8 << 20)))
                .assertProblem(413, "8.0 MB");
        server.asAdministrator("GET", "jobs/none", null).assertProblem(404, "no job");
        server.asAdministrator("DELETE", "modules/rock", null).assertProblem(409, "built in");
        server.asAdministrator("POST", "modules", "no JAR").assertProblem(422, "not a whole JAR");
    }

    @Test
    void anUploadIsDescribedAuditedAndTakesFiles() throws IOException {
        byte[] jar = module(
                "echo",
                """
                Resource file = context.get(LIST).get(0);
                return titled(file.name() + ": " + new Scanner(file.open()).nextLine());
                """,
                "static final Parameter<List<Resource>> LIST = Parameter.files(\"list\", \"Some lines.\");",
                "public List<Parameter<?>> parameters() { return List.of(LIST); }");
        Path file = Files.write(data.resolve("echo.jar"), jar);
        assertThat(Run.sal("module", "upload", file, "--data", data).out()).contains("echo 1.0+");
        assertThat(Run.with(Map.of("SAL_TOKEN", Served.TOKEN), "", "module", "list", "--server", server.address)
                        .out())
                .contains("echo.list=none");
        assertThat(listed("echo").get("hash").asText()).isEqualTo(LoadedJar.hashOf(jar));
        assertThat(listed("echo").at("/parameters/0").toString())
                .contains("\"kind\":\"files\"", "\"default\":\"none\"", "Some lines.");
        assertThat(server.get("audit").toString()).contains(LoadedJar.hashOf(jar) + ": echo 1.0+");

        JsonNode job = run(
                Map.of("module", "echo", "files", Map.of("list", List.of(Map.of("name", "a.txt", "text", "hello")))));
        assertThat(job.at("/result/findings/0/title").asText()).isEqualTo("a.txt: hello");
        assertThat(job.get("request").toString()).contains("a.txt").doesNotContain("hello");
    }

    @Test
    void theEnvironmentChangesWholeOrNotAtAll() throws IOException {
        server.api("POST", "modules", Files.readAllBytes(Project.ROOT.resolve(ModuleCommandsTest.SAMPLE)));
        Map<String, Object> request = Map.of("module", "hosts-at-risk");
        server.asAdministrator("POST", "jobs", request).assertProblem(422, "needs a network description");
        JsonNode known = server.api(
                "PUT", "environment/network.yaml", Files.readAllBytes(Project.ROOT.resolve("samples/network.yaml")));
        assertThat(run(request).get("result").toString()).contains("db is reached by");

        Map<String, String> arcs = Map.of("name", "ARCS.CSV", "text", "1,2,-1\n");
        Map<String, String> vertices = Map.of(
                "name",
                "VERTICES.CSV",
                "text",
                "1,\"execCode(web,root)\",\"OR\",0\n2,\"attackerLocated(internet)\",\"LEAF\",1\n");
        server.asAdministrator("PUT", "environment/network.yaml", "hosts: {web: {addresses: [nowhere]}}")
                .assertProblem(422, "network.yaml:1");
        server.asAdministrator("PUT", "environment/notes.txt", "just some words")
                .assertProblem(422, "notes.txt", "not a network description");
        server.asAdministrator("PATCH", "environment", Map.of("put", List.of(Map.of("name", "../x", "text", ""))))
                .assertProblem(400, "cannot name a file");
        server.asAdministrator("PATCH", "environment", Map.of("put", List.of(arcs), "remove", List.of("network.yaml")))
                .assertProblem(422, "lack their vertices");
        server.asAdministrator("DELETE", "environment/other.yaml", null).assertProblem(404, "no file");
        assertThat(server.get("environment")).isEqualTo(known);

        assertThat(server.api("PATCH", "environment", Map.of("put", List.of(arcs, vertices)))
                        .at("/counts/vertices")
                        .asInt())
                .isEqualTo(2);
        server.api("PATCH", "environment", Map.of("remove", List.of("ARCS.CSV", "VERTICES.CSV")));
        assertThat(server.api("DELETE", "environment/network.yaml", null).get("hosts"))
                .isEmpty();
    }

    @Test
    void aQuarantineShowsInHealthAndAKillLosesNeitherResultsNorTheChoice() {
        server.api("POST", "modules", module("deaf", "context.progress(1, 2); hangUntil(\"never\"); return null;"));
        List<String> hanging = Stream.generate(() -> "jobs/"
                        + server.api("POST", "jobs", Map.of("module", "deaf"))
                                .get("id")
                                .asText())
                .limit(2)
                .toList();
        Served.until(
                "both to run",
                () -> hanging.stream().allMatch(job -> server.get(job).has("progress")));
        assertThat(server.api("DELETE", hanging.get(0), null).get("state").asText())
                .isEqualTo("cancelled");
        Served.until("the quarantine", () -> listed("deaf").has("problem"));
        JsonNode health = server.get("/actuator/health");
        assertThat(health.get("status").asText()).isEqualTo("UP");
        assertThat(health.at("/components/modules/details/quarantined/0/name").asText())
                .isEqualTo("deaf");
        server.asAdministrator("POST", "jobs", Map.of("module", "deaf")).assertProblem(409, "quarantined");

        Map<String, Object> request = Map.of("module", "qrock", "settings", Map.of("gap", "1h"));
        JsonNode job = run(request);
        JsonNode chosen = server.api("PUT", "live", Map.of("modules", List.of(request)));
        server.asAdministrator("PUT", "live", Map.of("modules", List.of(request, request)))
                .assertProblem(400, "twice");
        server.close();

        server = new Served(data);
        assertThat(server.get("jobs/" + job.get("id").asText())).isEqualTo(job);
        assertThat(server.get(hanging.get(1)).get("error").asText()).contains("the server stopped");
        assertThat(server.get("live")).isEqualTo(chosen);
        Served.until("a continuous run", () -> server.get("live/results/qrock").has("result"));
        assertThat(server.get("live/results").at("/0/result/digest")).isEqualTo(job.at("/result/digest"));
        assertThat(server.get("openapi").get("paths").has("/api/v1/jobs/{id}")).isTrue();
    }
}
