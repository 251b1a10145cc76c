package org.sal.engine.intake;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.Times;
import org.sal.engine.FileErrors;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;
import org.sal.engine.store.StoreException;
import org.sal.engine.store.Transaction;
import org.sal.formats.ReadOptions;

/** Follows a file or a folder. Files are imported by their content, so rotation, copies and restarts double nothing. */
public final class WatchedPath implements AutoCloseable {
    public static final String KIND = "file";

    private static final String PREFIX = "watch/";
    private static final Duration OPEN_WHILE_LISTED = Duration.ofHours(1);
    private static final Duration OPEN_AFTER_LEAVING = Duration.ofMinutes(1);
    private static final int MOST_OPEN = 128;

    private final Intake intake;
    private final Path root;
    private final WatchedFiles files;
    private final Terms terms;
    private final String key;
    private final Instant since;
    private final Map<String, FollowedFile> followed = new LinkedHashMap<>();

    private @Nullable Set<Long> savedAsRead;
    private volatile boolean stopping;

    /** What holds for each file. */
    record Terms(
            String source, ReadOptions options, Duration settle, Consumer<String> warnings, Runnable requireRunning) {}

    /** A last record without an end is read once its file has not changed for {@code settle}. */
    public WatchedPath(
            Intake intake,
            Path root,
            Path dataFolder,
            ReadOptions options,
            Duration settle,
            Consumer<String> warnings) {
        this.intake = intake;
        this.root = root;
        files = new WatchedFiles(root, dataFolder);
        terms = new Terms(KIND + ":" + root, options, settle, warnings, this::requireRunning);
        key = PREFIX + root.toAbsolutePath().normalize();
        byte[] mark = intake.store().marks(key).get(key);
        if (mark == null) {
            // Rotations from before the first start are history that nobody asked for.
            long written = root.toFile().lastModified();
            since = Instant.ofEpochMilli(
                    Math.min(written == 0 ? Long.MAX_VALUE : written, System.currentTimeMillis() - 1000));
        } else {
            BytesIn in = new BytesIn(mark);
            since = Times.instant(in.getLong());
            savedAsRead = new HashSet<>(in.getAll(in::getLong));
        }
    }

    public String source() {
        return terms.source();
    }

    /** Imports what is new, and returns what stands in the way, if anything. For one thread. */
    public Optional<String> poll(Instant now) {
        List<String> problems = new ArrayList<>();
        try {
            if (savedAsRead == null) {
                save(Set.of());
            }
            Set<Long> wasRead = requireNonNull(savedAsRead);
            Set<String> listed = new HashSet<>();
            for (WatchedFiles.Found found : files.list(since, problems)) {
                followed.computeIfAbsent(
                                found.identity(),
                                unseen -> new FollowedFile(intake, terms, found, wasRead::contains, now))
                        .see(found, now);
                listed.add(found.identity());
            }
            readAll(listed, now, problems);
            Set<Long> read = followed.values().stream()
                    .filter(file -> file.isRead() && file.hasRestedFor(terms.settle(), now))
                    .map(FollowedFile::signature)
                    .collect(Collectors.toSet());
            if (!wasRead.containsAll(read)) {
                save(read);
            }
        } catch (StoreException refused) {
            problems.add(0, refused.getMessage());
        } catch (CancellationException stopped) {
            // The next start goes on after the last commit.
        }
        return problems.stream().findFirst();
    }

    private void readAll(Set<String> listed, Instant now, List<String> problems) {
        int open = 0;
        for (String identity : List.copyOf(followed.keySet())) {
            FollowedFile file = requireNonNull(followed.get(identity));
            boolean left = !listed.contains(identity);
            try {
                if (left) {
                    file.seeUnlisted(now);
                } else if (file.path().equals(root)) {
                    file.open();
                }
                file.read(now);
            } catch (IOException unreadable) {
                problems.add(FileErrors.cannot("read", file.path(), unreadable).getMessage());
            } catch (StoreException notTheFilesFault) {
                throw notTheFilesFault;
            } catch (SalException unreadable) {
                problems.add(unreadable.getMessage());
            }
            // An open file can be read to its end even if it is moved away or deleted.
            boolean wanted = left
                    ? !file.isRead() || !file.hasRestedFor(OPEN_AFTER_LEAVING, now)
                    : file.path().equals(root) || (open < MOST_OPEN && !file.hasRestedFor(OPEN_WHILE_LISTED, now));
            if (!wanted) {
                file.close();
            }
            open += file.isOpen() ? 1 : 0;
            if (left && !file.isOpen()) {
                followed.remove(identity);
            }
        }
    }

    /** Spares the next start from reading unchanged files again. */
    private void save(Set<Long> read) {
        BytesOut out = new BytesOut();
        out.putLong(Times.micros(since));
        out.putAll(read, out::putLong);
        try (Transaction transaction = intake.store().begin()) {
            transaction.mark(key, out.take());
            transaction.commit();
        }
        savedAsRead = read;
    }

    /** Makes a poll on another thread return soon. */
    public void stop() {
        stopping = true;
    }

    private void requireRunning() {
        if (stopping) {
            throw new CancellationException("the server is stopping");
        }
    }

    @Override
    public void close() {
        followed.values().forEach(FollowedFile::close);
    }
}
