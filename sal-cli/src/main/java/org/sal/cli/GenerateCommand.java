package org.sal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sal.engine.generate.Generator;
import org.sal.engine.generate.Recipe;
import org.sal.engine.generate.SensorFormat;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Inputs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "generate",
        sortOptions = false,
        description = "Writes made-up alerts for a network: noise with planted attacks.")
final class GenerateCommand implements Callable<Integer> {
    @Option(
            names = "--env",
            required = true,
            paramLabel = "NETWORK",
            description = "The network's description or scans; may be repeated.")
    List<String> environment = new ArrayList<>();

    @Option(names = "--events", required = true, paramLabel = "N", description = "How many alerts to write.")
    long events;

    @Option(
            names = "--seed",
            paramLabel = "S",
            description = "The same seed gives the same alerts. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "One of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
    SensorFormat format = SensorFormat.SNORT;

    @Option(
            names = "--truth",
            paramLabel = "FILE",
            description = "Write each attack's steps and the lines of their alerts, as CSV.")
    @Nullable
    Path truth;

    @Option(
            names = "--attacks",
            paramLabel = "K",
            description = "How many attacks to plant. Default: ${DEFAULT-VALUE}.")
    int attacks = 1;

    @Option(
            names = "--unseen",
            paramLabel = "FRACTION",
            description = "The chance that a step raises no alert. Default: 0.")
    double unseen;

    @Option(
            names = "--hours",
            paramLabel = "H",
            description = "About how long the alerts go on. Default: ${DEFAULT-VALUE}.")
    int hours = 24;

    @Option(
            names = "--burst",
            paramLabel = "N",
            description = "The mean number of alerts in a burst of noise. Default: ${DEFAULT-VALUE}.")
    int burst = 20;

    @Override
    public Integer call() throws IOException {
        Recipe recipe = new Recipe(events, seed, attacks, unseen, hours, burst);
        List<Input> inputs = Inputs.of(environment);
        if (truth != null) {
            OutputFiles.requireWritable(truth, inputs);
        }
        Generator generator = new Generator(EnvironmentFiles.environment(inputs, Terminal::tell), recipe);
        generator.writeAlerts(format, Terminal.output());
        if (truth != null) {
            generator.writeTruth(OutputFiles.create(truth, inputs));
        }
        return 0;
    }
}
