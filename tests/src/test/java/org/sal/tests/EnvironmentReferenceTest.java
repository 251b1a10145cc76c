package org.sal.tests;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.sal.api.environment.ImportedGraph;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.formats.environment.FileSummary;

/** Real scanners' and sensors' files, against the counts that come with them. */
class EnvironmentReferenceTest {
    private static final Map<String, String> FURTHER_COUNTS = Map.of(
            "open ports",
            "services",
            "distinct CVEs",
            "vulnerabilities",
            "distinct cve refs",
            "vulnerabilities",
            "distinct <cve>",
            "vulnerabilities",
            "hosts",
            "hosts",
            "arcs",
            "arcs",
            "with cve",
            "rules with a CVE",
            "with reference:cve",
            "rules with a CVE");

    @Test
    void everyFileGivesItsExpectedCounts() throws IOException {
        Path data = Project.referenceData("environment");
        Map<String, FileSummary> read =
                Surroundings.read(data).files().stream().collect(Collectors.toMap(FileSummary::file, file -> file));
        List<String> rows = Files.readAllLines(data.resolve("expected.tsv"));
        assertThat(rows).hasSizeGreaterThan(1);
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split("\t", -1);
            FileSummary file = requireNonNull(read.get(data.resolve(cells[0]).toString()));
            if (cells[0].matches("(stix|misp)/.*")) {
                assertThat(file.warnings()).singleElement().asString().contains("skipped", "indicators");
                continue;
            }
            assertThat(file.counts().values()).as(row).first().isEqualTo(Long.valueOf(cells[1]));
            assertThat(file.counts()).as(row).doesNotContainKey("lines left out");
            FURTHER_COUNTS.forEach((theirs, ours) -> Pattern.compile("; " + theirs + "=([0-9]+)")
                    .matcher(cells[2])
                    .results()
                    .forEach(count ->
                            assertThat(file.counts()).as(row).containsEntry(ours, Long.valueOf(count.group(1)))));
        }
    }

    @Test
    void aStoppedScanKeepsItsHostAndWarns() {
        EnvironmentFiles read = Surroundings.read(Project.referenceData("environment/nmap/interrupted.xml"));
        assertThat(read.merged().host("192.0.2.10").orElseThrow().services()).containsExactly("22/tcp ssh");
        assertThat(read.files().get(0).warnings()).singleElement().asString().contains("cut off");
    }

    @Test
    void mulvalsFormsGiveOneGraphThatLeadsFromPremiseToConclusion() {
        Path folder = Project.referenceData("environment/mulval/3host");
        ImportedGraph graph = Surroundings.read(folder.resolve("AttackGraph.xml"))
                .merged()
                .importedGraph()
                .orElseThrow();
        assertThat(Surroundings.read(folder.resolve("ARCS.CSV"), folder.resolve("VERTICES.CSV"))
                        .merged()
                        .importedGraph())
                .contains(graph);
        assertThat(Surroundings.read(folder).merged().importedGraph()).contains(graph);
        assertThat(graph.arcs()).contains(new ImportedGraph.Arc(20, 14), new ImportedGraph.Arc(14, 13));
        assertThat(graph.vertices().get(19))
                .extracting(ImportedGraph.Vertex::host, ImportedGraph.Vertex::vulnerability)
                .containsExactly("webServer", "CVE-2002-0392");
        assertThat(graph.vertices().get(11).host()).isEqualTo("fileServer");
    }
}
