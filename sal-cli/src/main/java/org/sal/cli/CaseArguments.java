package org.sal.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.UsageException;
import org.sal.engine.cases.CaseFile;
import org.sal.engine.cases.SavedCase;
import org.sal.engine.cases.Setting;
import org.sal.engine.ingest.Input;
import picocli.CommandLine.Option;

/** The arguments that save an analysis as a case, or run one again. */
final class CaseArguments {
    @Option(
            names = "--save-job",
            paramLabel = "FILE",
            description = "Write the inputs' hashes, the settings and the digests, as YAML.")
    @Nullable
    Path save;

    @Option(
            names = "--job",
            paramLabel = "FILE",
            description = "Run such a case again, and say whether the result is the same.")
    @Nullable
    Path job;

    private @Nullable SavedCase expected;

    /** With {@code --job}, gives the command the case's settings. */
    void load(AnalyzeCommand command) {
        if (job == null) {
            return;
        }
        CaseSettings.of(command).keySet().stream()
                .filter(setting -> setting != Setting.DATA)
                .findFirst()
                .ifPresent(given -> {
                    throw new UsageException("--job takes its settings from the case; leave out "
                            + (given == Setting.PATHS ? "the PATH" : "--" + given.key()) + ".");
                });
        expected = CaseFile.read(job);
        try {
            expected.settings()
                    .forEach((setting, values) -> values.forEach(value -> CaseSettings.apply(setting, value, command)));
        } catch (UsageException wrong) {
            throw new SalException(job + ": " + wrong.getMessage(), wrong);
        }
    }

    /** Fails before the job, not after it. */
    void requireSavable(List<Input> files) {
        if (save != null) {
            OutputFiles.requireWritable(save, files);
            files.stream()
                    .filter(file -> file.path() == null || !Files.isRegularFile(file.path()))
                    .findFirst()
                    .ifPresent(stream -> {
                        throw new UsageException(
                                "a case cannot read " + stream.name() + " again; put it in a file for --save-job.");
                    });
        }
    }

    boolean isUsed() {
        return save != null || job != null;
    }

    /** Saves and compares as asked, and returns the exit code. */
    int conclude(SavedCase found) {
        if (save != null) {
            CaseFile.write(found, save);
        }
        if (expected == null) {
            return 0;
        }
        List<String> inputs = expected.inputsChangedIn(found);
        List<String> results = expected.resultsChangedIn(found);
        Stream.concat(inputs.stream(), results.stream()).forEach(Terminal::tell);
        Terminal.tell("the result is " + (results.isEmpty() ? "" : "not ") + "the same as in " + job
                + (inputs.isEmpty() ? ", from the same inputs." : ", and the inputs differ."));
        return inputs.isEmpty() && results.isEmpty() ? 0 : Sal.FAILED;
    }
}
