package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Where things are, for tests. */
final class Project {
    static final Path ROOT = Path.of(System.getProperty("sal.root"));

    private Project() {}

    /** Real sensors' files, which are not ours to ship. A test that lacks them is skipped, but fails in CI. */
    static Path referenceData(String name) {
        Path path = Path.of(
                System.getenv()
                        .getOrDefault(
                                "SAL_REFERENCE_DATA",
                                ROOT.resolve("../shared/data").toString()),
                name);
        String message = "the reference data is not at " + path + "; SAL_REFERENCE_DATA names its folder";
        if (!Files.exists(path)) {
            skip(message);
        }
        return path;
    }

    /** Skips a test for which this machine lacks something, but fails it in CI. */
    static void skip(String message) {
        assertThat(System.getenv("CI")).as(message).isNull();
        System.err.println("SKIPPED: " + message);
        Assumptions.abort(message);
    }
}
