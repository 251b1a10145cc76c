package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CasesTest {
    @TempDir
    Path scratch;

    private Path save() throws IOException {
        Path folder = Files.createDirectory(scratch.resolve("a case"));
        Path alerts = Files.copy(Project.ROOT.resolve("samples/alerts/dmz-eve.json"), folder.resolve("eve.json"));
        Path network = Files.copy(Project.ROOT.resolve("samples/network.yaml"), folder.resolve("network.yaml"));
        Run.sal(
                        "analyze",
                        alerts,
                        "--env",
                        network,
                        "--set",
                        "incidents.gap=1m",
                        "--query",
                        "severity:>=low",
                        "--save-job",
                        folder.resolve("case.yaml"),
                        "--output",
                        "json")
                .json();
        return folder.resolve("case.yaml");
    }

    @Test
    void aCaseMovesWithItsInputsAndTellsWhenTheyChange() throws IOException {
        Path moved = Files.move(save().getParent(), scratch.resolve("moved"));
        Run same = Run.sal("analyze", "--job", moved.resolve("case.yaml"));
        assertThat(same.err()).contains("the result is the same", "from the same inputs");
        assertThat(same.status()).isZero();

        List<String> lines = Files.readAllLines(moved.resolve("eve.json"));
        Files.write(moved.resolve("eve.json"), lines.subList(0, lines.size() / 2));
        Run other = Run.sal("analyze", "--job", moved.resolve("case.yaml"));
        assertThat(other.err()).contains("eve.json has changed", "the result of incidents has changed", "not the same");
        assertThat(other.status()).isOne();
    }

    @Test
    void aWrongCaseIsRefusedWithItsPlace() throws IOException {
        Path saved = save();
        Run.sal("analyze", "--job", saved, "--module", "qrock").assertFails(2, "leave out --module");
        Files.writeString(saved, Files.readString(saved).replace("query:", "querry:"));
        Run.sal("analyze", "--job", saved).assertFails(1, "case.yaml:", "Did you mean query?");
    }
}
