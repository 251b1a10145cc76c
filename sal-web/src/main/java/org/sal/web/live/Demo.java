package org.sal.web.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.sal.api.Resource;
import org.sal.api.SalException;
import org.sal.engine.Conflict;
import org.sal.engine.Workers;
import org.sal.engine.generate.Generator;
import org.sal.engine.generate.Recipe;
import org.sal.engine.generate.SensorFormat;
import org.sal.engine.imports.Imports;
import org.sal.engine.intake.Intake;
import org.sal.engine.intake.Requests;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.formats.ReadOptions;
import org.sal.storage.folder.DataFolder;
import org.sal.web.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The sample network, and a generated day with one attack that arrives over half a minute. */
@Component
public final class Demo implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Demo.class);
    private static final String SOURCE = "demo:alerts";
    private static final Recipe DAY = new Recipe(20_000, 1, 1, 0.2, 24, 5);
    private static final int PARTS = 40;
    /** The generator plants no attack in the first tenth, which comes at once. */
    private static final int PARTS_AT_ONCE = PARTS / 10;

    private static final long PAUSE_MILLIS = 800;

    private final DataFolder store;
    private final EnvironmentHost environment;
    private final Requests requests;
    private final ExecutorService sender = Executors.newSingleThreadExecutor();
    private final CountDownLatch closing = new CountDownLatch(1);

    Demo(DataFolder store, EnvironmentHost environment, Intake intake, Settings settings) {
        this.store = store;
        this.environment = environment;
        requests = new Requests(intake, Long.MAX_VALUE, settings.http().keys());
        if (settings.demo()) {
            start();
        }
    }

    /** A second start adds only what the first did not get to. */
    public void start() {
        if (Imports.list(store).stream().anyMatch(entry -> !entry.name().equals(SOURCE))
                || environment.files().files().stream()
                        .anyMatch(file -> !file.file().equals("demo-network.yaml"))) {
            throw new Conflict(
                    "this data folder holds real events or files, which the demo would mix with; give it a folder of its own.");
        }
        try (InputStream network = requireNonNull(Demo.class.getResourceAsStream("/demo/network.yaml"))) {
            environment.change(List.of(new Resource("demo-network.yaml", network.readAllBytes())), List.of());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        sender.execute(this::send);
    }

    private void send() {
        try {
            ByteArrayOutputStream alerts = new ByteArrayOutputStream();
            new Generator(environment.current(), DAY).writeAlerts(SensorFormat.EVE, alerts);
            List<List<String>> parts =
                    Workers.parts(alerts.toString(UTF_8).lines().toList(), (int) DAY.events() / PARTS);
            for (int part = 0;
                    part < parts.size()
                            && !closing.await(part < PARTS_AT_ONCE ? 0 : PAUSE_MILLIS, TimeUnit.MILLISECONDS);
                    part++) {
                requests.take(
                        SOURCE,
                        "part " + part,
                        new ByteArrayInputStream(
                                String.join("\n", parts.get(part)).getBytes(UTF_8)),
                        ReadOptions.DEFAULT);
            }
        } catch (IOException | SalException failed) {
            LOG.error("the demo stopped: {}", failed.getMessage());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() throws InterruptedException {
        closing.countDown();
        sender.shutdown();
        sender.awaitTermination(10, TimeUnit.SECONDS);
    }
}
