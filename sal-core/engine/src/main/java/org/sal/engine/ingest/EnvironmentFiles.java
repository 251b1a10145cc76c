package org.sal.engine.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.sal.api.SalException;
import org.sal.api.environment.Environment;
import org.sal.engine.FileErrors;
import org.sal.formats.environment.BuiltInEnvironment;
import org.sal.formats.environment.EnvironmentReader;
import org.sal.formats.environment.FileSummary;
import org.sal.formats.environment.MergedEnvironment;

/** What the files of {@code --env} say, one by one and together. */
public record EnvironmentFiles(List<FileSummary> files, MergedEnvironment merged) {
    /** Without inputs it loads no reader, which keeps a plain run's start short. */
    public static Environment environment(List<Input> inputs, Consumer<String> warn) {
        return inputs.isEmpty()
                ? BuiltInEnvironment.INSTANCE
                : read(inputs, warn).merged();
    }

    public static EnvironmentFiles read(List<Input> inputs, Consumer<String> warn) {
        EnvironmentReader reader = new EnvironmentReader();
        List<FileSummary> files = new ArrayList<>();
        for (Input input : inputs) {
            try (InputStream in = input.open()) {
                files.add(reader.read(input.name(), in));
            } catch (IOException unreadable) {
                throw FileErrors.cannot("read", input.name(), unreadable);
            }
        }
        if (files.stream().allMatch(file -> file.kind() == null)) {
            throw new SalException("nothing tells about the environment, as "
                    + files.get(0).warnings().get(0));
        }
        MergedEnvironment merged = reader.merge();
        files.forEach(file -> file.warnings().forEach(warn));
        return new EnvironmentFiles(List.copyOf(files), merged);
    }
}
