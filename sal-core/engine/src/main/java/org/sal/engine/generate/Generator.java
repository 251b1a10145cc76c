package org.sal.engine.generate;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.formats.csv.CsvTable;

/** Merges planted attacks into noise. Its memory depends on the network and the attacks, not on how much it writes. */
public final class Generator {
    private static final int MOST_STRANGERS = 20_000;

    private final Recipe recipe;
    private final List<Step> steps;
    private final List<Step.Alert> planted;
    private final Noise noise;
    private final IdentityHashMap<Step.Alert, Long> lines = new IdentityHashMap<>();

    /** Fails here, before anything is written, if the recipe does not fit the network. */
    public Generator(Environment environment, Recipe recipe) {
        this.recipe = recipe;
        Dice dice = new Dice(recipe.seed());
        Terrain terrain = new Terrain(environment);
        Signatures signatures = new Signatures(environment.hosts());
        long bursts = recipe.events() / recipe.burst();
        List<String> outsiders =
                terrain.outsiders(recipe.attacks() + (int) Math.min(10 + bursts / 10, MOST_STRANGERS), dice.split());
        steps = new Attacks(terrain, signatures, recipe, dice.split())
                .plan(environment.entry(), outsiders.subList(0, recipe.attacks()));
        planted = steps.stream()
                .flatMap(step -> step.alerts().stream())
                .sorted(Comparator.comparingLong(Step.Alert::time))
                .toList();
        if (planted.size() > recipe.events()) {
            throw new UsageException("the attacks alone raise " + Words.count(planted.size(), "alert")
                    + "; ask for more --events or fewer --attacks.");
        }
        noise = new Noise(
                new Habits(
                        terrain,
                        signatures,
                        outsiders.subList(recipe.attacks(), outsiders.size()),
                        bursts,
                        dice.split()),
                recipe,
                dice.split());
    }

    /** Call it once. */
    public void writeAlerts(SensorFormat format, OutputStream out) throws IOException {
        AlertWriter writer = new AlertWriter(format, out);
        long noiseLeft = recipe.events() - planted.size();
        for (Step.Alert alert : planted) {
            for (; noiseLeft > 0 && noise.nextTime() < alert.time(); noiseLeft--) {
                writer.write(noise.nextTime(), noise.take());
            }
            lines.put(alert, writer.write(alert.time(), alert.flow()));
        }
        for (; noiseLeft > 0; noiseLeft--) {
            writer.write(noise.nextTime(), noise.take());
        }
        writer.finish();
    }

    /** Call it after {@link #writeAlerts}, which decides the lines. */
    public void writeTruth(OutputStream out) throws IOException {
        try (CsvTable table = new CsvTable(out, List.of("attack", "step", "host", "vulnerability", "seen", "line"))) {
            for (Step step : steps) {
                boolean seen = !step.alerts().isEmpty();
                for (String line : seen
                        ? step.alerts().stream()
                                .map(alert -> String.valueOf(lines.get(alert)))
                                .toList()
                        : List.of("")) {
                    table.row(List.of(
                            Integer.toString(step.attack()),
                            Integer.toString(step.number()),
                            step.host(),
                            step.vulnerability(),
                            Boolean.toString(seen),
                            line));
                }
            }
        }
    }
}
