package org.sal.web.inputs;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.sal.api.UsageException;
import org.sal.engine.intake.Intake;
import org.sal.engine.intake.WatchedPath;
import org.sal.formats.ReadOptions;
import org.sal.web.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Polls the watched paths. Notifications would miss network shares, and changes made while the server was down. */
@Component
final class FileInput implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FileInput.class);
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    private final Background background;
    private final List<WatchedPath> paths;

    FileInput(Intake intake, Settings all) {
        WatchSettings settings = all.watch();
        ReadOptions options = new ReadOptions(
                ReadParameters.formatNamed("watch.format", settings.format()),
                settings.timezone(),
                0,
                true,
                all.inputs().conventions());
        if (settings.paths().stream().anyMatch(String::isBlank)) {
            throw new UsageException("a path to watch is empty.");
        }
        background = new Background(intake.sources());
        paths = settings.paths().stream()
                .distinct()
                .map(path -> new WatchedPath(
                        intake, Path.of(path), all.folder(), options, settings.settle(), text -> LOG.warn("{}", text)))
                .toList();
        paths.forEach(path -> background.repeat(path.source(), () -> poll(path)));
    }

    private Duration poll(WatchedPath path) {
        long start = System.nanoTime();
        background.report(path.source(), path.poll(Instant.now()).orElse(null));
        // A folder of many files takes long to list.
        return PAUSE.plusNanos(Math.min(4 * (System.nanoTime() - start), LONGEST_PAUSE.toNanos()));
    }

    @Override
    public void close() {
        paths.forEach(WatchedPath::stop);
        background.stop();
        paths.forEach(WatchedPath::close);
    }
}
