package org.sal.web.inputs;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.sal.engine.intake.Sources;
import org.sal.engine.intake.Upload;
import org.sal.engine.intake.WatchedPath;
import org.sal.engine.store.StoreException;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.stereotype.Component;

/** Shows the inputs in health and metrics, and saves their counts now and then. Their trouble never fails health, since a restart would not cure it. */
@Component("inputs")
final class InputStatus implements HealthIndicator, AutoCloseable {
    private static final Duration BETWEEN_SAVES = Duration.ofSeconds(10);

    private final Sources sources;
    private final DiskReserve disk;
    private final Background background;

    InputStatus(Sources sources, DiskReserve disk, MeterRegistry meters) {
        this.sources = sources;
        this.disk = disk;
        for (String kind : List.of(HttpInput.KIND, Upload.KIND, SyslogInput.KIND, WatchedPath.KIND, KafkaInput.KIND)) {
            for (Sources.Outcome outcome : Sources.Outcome.values()) {
                FunctionCounter.builder("sal.input.records", sources, all -> (double) all.total(kind, outcome))
                        .description("Records by the input that brought them and what became of them")
                        .tags("input", kind, "outcome", outcome.name().toLowerCase(Locale.ROOT))
                        .register(meters);
            }
        }
        Gauge.builder("sal.sources.silent", () -> silent().size())
                .description("Sources that have stopped sending")
                .register(meters);
        Gauge.builder("sal.sources.troubled", () -> problems().size())
                .description("Inputs that cannot do their work")
                .register(meters);
        background = new Background(sources);
        background.start("sources", this::saveNowAndThen);
    }

    private void saveNowAndThen() {
        while (!background.isStopping()) {
            background.pause(BETWEEN_SAVES);
            try {
                sources.save();
            } catch (StoreException later) {
                // The counts stay in memory, and the inputs report the store's trouble.
            }
        }
    }

    private List<String> silent() {
        return sources.list().stream()
                .filter(Sources.Status::silent)
                .map(Sources.Status::name)
                .toList();
    }

    private Map<String, String> problems() {
        Map<String, String> problems = new TreeMap<>();
        disk.shortage().ifPresent(sentence -> problems.put("disk", sentence));
        for (Sources.Status source : sources.list()) {
            if (source.problem() != null) {
                problems.put(source.name(), source.problem());
            }
        }
        return problems;
    }

    @Override
    public Health health() {
        return Health.up()
                .withDetail("problems", problems())
                .withDetail("silent", silent())
                .build();
    }

    @Override
    public void close() {
        background.stop();
    }
}
