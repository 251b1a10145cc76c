package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.formats.bytes.Decompressed;

/** Every build opens the folder that each stored format left, whole. */
class StoredFormatTest {
    private static final Path FIXTURE = Project.ROOT.resolve("tests/fixtures/format-1");

    @Test
    void formatOneOpensWithItsEventsRawRecordsImportsAndPins(@TempDir Path scratch) throws IOException {
        Path data = scratch.resolve("data");
        org.apache.commons.io.file.PathUtils.copyDirectory(FIXTURE.resolve("data"), data);
        assertThat(Run.sal("check", "--data", data).out()).startsWith("The folder is whole: 17,002 events in 2 files");
        for (String output : List.of("jsonl", "raw")) {
            assertThat(Run.sal("query", "--data", data, "--output", output, "--origin")
                            .out()
                            .equals(unpacked("events." + output + ".gz")))
                    .as(output)
                    .isTrue();
        }
        assertThat(Run.sal("pins", "--data", data).out()).contains("3  evidence");

        String whole = unpacked("many.json.gz");
        for (String again : List.of(whole.substring(0, whole.length() / 2), whole)) {
            JsonNode account = Run.sal(
                            "ingest",
                            Files.writeString(scratch.resolve("again"), again),
                            "--data",
                            data,
                            "--output",
                            "json")
                    .json();
            assertThat(account.get("stored").asInt()).isZero();
        }
        assertThat(Run.sal("expire", "--data", data, "--older-than", "1s").out())
                .contains("leaving 3");
    }

    private static String unpacked(String name) throws IOException {
        try (InputStream in = new Decompressed(Files.newInputStream(FIXTURE.resolve(name)))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
