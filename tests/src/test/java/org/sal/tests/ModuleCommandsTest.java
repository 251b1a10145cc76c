package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sal.tests.TestJars.module;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.Resource;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.storage.state.ServerFiles;

/** A module's author at the command line, with no server. */
class ModuleCommandsTest {
    static final String SAMPLE = "samples/module/target/hosts-at-risk.jar";

    @TempDir
    Path folder;

    @Test
    void aNewProjectBuildsPassesItsTestAndFindsSomething() throws IOException {
        Path project = folder.resolve("a project");
        assertThat(Run.sal("module", "new", project, "--id", "busy-2").out()).contains("Busy2Module.java");
        Run build = Run.of(
                new ProcessBuilder(
                                "./mvnw",
                                "-q",
                                "-B",
                                "-f",
                                project.resolve("pom.xml").toString(),
                                "package")
                        .directory(Project.ROOT.toFile()),
                "");
        assertThat(build.status()).as(build.out()).isZero();

        Path jar = project.resolve("target/busy-2.jar");
        Run test = Run.sal("module", "test", jar, "samples/alerts");
        assertThat(test.out()).as(test.err()).contains("A burst from", "Passed");
        JsonNode result = Run.sal(
                        "analyze", "samples/alerts", "--module", jar, "--set", "busy-2.gap=1m", "--output", "json")
                .json()
                .at("/results/0");
        assertThat(result.get("module").asText()).isEqualTo("busy-2");
        assertThat(result.get("findings")).isNotEmpty();

        Run.sal("module", "new", project, "--id", "other").assertFails(2, "is there already");
        Run.sal("module", "new", folder.resolve("b"), "--id", "Busy").assertFails(2, "lower-case");
        Run.sal("module", "new", folder.resolve("b"), "--id", "rock").assertFails(2, "built in");
    }

    @Test
    void theTestCatchesAModuleThatDependsOnOrderOrCountsTwice() throws IOException {
        Path byOrder = Files.write(
                folder.resolve("order.jar"),
                module("order", "return titled(\"first: \" + context.events().batches().get(0).origin(0));"));
        Run.sal("module", "test", byOrder, "samples/alerts/dmz-eve.json")
                .assertFails(1, "another answer when the events are shuffled", "finding 1 was 'first");
        Path twice = Files.write(folder.resolve("twice.jar"), module("twice", """
                Aggregate all = context.aggregates(new Grouping(List.of(), Times.UNLIMITED)).get(0);
                return Result.of(List.of(Finding.of("twice", 1, List.of(all, all), List.of())));
                """));
        Run.sal("module", "test", twice, "samples/alerts/dmz-eve.json")
                .assertFails(1, "finding 1 of twice counts", "evidence selects");
        Run.sal("module", "test", "samples/alerts").assertFails(2, "name the module's JAR");
    }

    @Test
    void theSampleReadsThePoolFromAJarAndFromADataFolder() throws IOException {
        Run test = Run.sal("module", "test", SAMPLE, "samples/alerts", "--env", "samples/network.yaml");
        assertThat(test.out())
                .as(test.err())
                .contains("db is reached by", "Passed")
                .doesNotContain("web is reached");

        Path data = folder.resolve("data");
        assertThat(Run.sal("ingest", "samples/alerts", "--data", data).status()).isZero();
        assertThat(Run.sal("module", "upload", SAMPLE, "--data", data).out())
                .containsSubsequence("hosts-at-risk 0.1.0+", "is loaded");
        assertThat(Run.sal("module", "list", "--data", data).out())
                .contains("hosts-at-risk.value=high", "aggregate.gap");
        Run.sal("analyze", "--data", data, "--module", "hosts-at-risk").assertFails(1, "needs a network description");

        new EnvironmentHost(ServerFiles.folderIn(data))
                .change(
                        List.of(new Resource(
                                "network.yaml", Files.readAllBytes(Project.ROOT.resolve("samples/network.yaml")))),
                        List.of());
        assertThat(Run.sal("analyze", "--data", data, "--module", "hosts-at-risk")
                        .out())
                .contains("db is reached by");
        assertThat(Run.sal("module", "remove", "hosts-at-risk", "--data", data).out())
                .contains("is removed");
        Run.sal("analyze", "--data", data, "--module", "hosts-at-risk").assertFails(2, "there is no module");
        Run.sal("module", "upload", SAMPLE).assertFails(2, "--data DIR", "--server URL");
    }
}
