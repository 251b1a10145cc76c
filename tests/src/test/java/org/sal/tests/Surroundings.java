package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.ingest.Inputs;
import org.sal.formats.environment.EnvironmentReader;
import org.sal.formats.environment.FileSummary;
import org.sal.formats.environment.MergedEnvironment;

/** Environments for tests, read from files as {@code --env} reads them. */
final class Surroundings {
    private Surroundings() {}

    static EnvironmentFiles read(Path... paths) {
        return EnvironmentFiles.read(
                Inputs.of(Stream.of(paths).map(Path::toString).toList()), warning -> {});
    }

    /** The texts are files named {@code 1}, {@code 2} and so on. */
    static MergedEnvironment of(String... texts) {
        EnvironmentReader reader = new EnvironmentReader();
        try {
            for (int at = 0; at < texts.length; at++) {
                FileSummary file =
                        reader.read(Integer.toString(at + 1), new ByteArrayInputStream(texts[at].getBytes(UTF_8)));
                assertThat(file.warnings()).isEmpty();
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return reader.merge();
    }
}
