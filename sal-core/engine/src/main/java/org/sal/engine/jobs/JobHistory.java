package org.sal.engine.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.engine.DurableFiles;
import org.sal.engine.FileErrors;
import org.sal.engine.JsonFiles;
import org.sal.engine.NotFound;
import org.sal.engine.store.StoreException;

/** The jobs on disk: a file for each, and one for its result. Above a number or a size, those that ended first go. */
public final class JobHistory {
    private static final String STATUS = ".job";

    private final Path folder;
    private final int mostJobs;
    private final long mostBytes;
    private final Map<String, Ended> ended = new LinkedHashMap<>();
    private long bytes;

    private record Ended(JobStatus status, long bytes) {}

    /** Jobs that had not ended are marked as failed. {@code warn} hears of files that cannot be used. */
    public JobHistory(Path serverFolder, int mostJobs, long mostBytes, Consumer<String> warn) {
        folder = serverFolder.resolve("jobs");
        this.mostJobs = mostJobs;
        this.mostBytes = mostBytes;
        List<JobStatus> found = new ArrayList<>();
        for (Path file : statusFiles()) {
            try {
                JsonFiles.read(file, JobStatus.class).ifPresent(found::add);
            } catch (SalException unreadable) {
                warn.accept(String.valueOf(unreadable.getMessage()));
            }
        }
        found.sort(Comparator.comparing(job -> Objects.requireNonNullElse(job.finished(), Instant.MAX)));
        for (JobStatus job : found) {
            if (job.state().isFinal()) {
                remember(job);
            } else {
                end(job.interrupted(), null);
            }
        }
    }

    private List<Path> statusFiles() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(STATUS)).toList();
        } catch (NoSuchFileException none) {
            return List.of();
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", folder, unreadable);
        }
    }

    /** Notes a job, so that a restart can tell that it was cut off. */
    void begin(JobStatus job) {
        JsonFiles.write(statusFile(job.id()), job);
    }

    /** Returns the job as it is kept, which is as failed if its result could not be written. */
    synchronized JobStatus end(JobStatus job, @Nullable String result) {
        JobStatus kept = job;
        try {
            if (result != null) {
                writeResult(job.id(), result);
            }
            JsonFiles.write(statusFile(job.id()), job);
        } catch (StoreException unwritable) {
            kept = result == null ? job : job.failed("the result could not be kept: " + unwritable.getMessage());
        }
        remember(kept);
        return kept;
    }

    private void writeResult(String id, String result) {
        try {
            DurableFiles.replace(resultFile(id), result.getBytes(UTF_8));
        } catch (IOException failed) {
            throw StoreException.cannotWrite(folder, failed);
        }
    }

    private void remember(JobStatus job) {
        Ended added = new Ended(job, resultFile(job.id()).toFile().length());
        ended.put(job.id(), added);
        bytes += added.bytes;
        for (Iterator<Ended> oldest = ended.values().iterator();
                ended.size() > 1 && (ended.size() > mostJobs || bytes > mostBytes);
                oldest.remove()) {
            Ended gone = oldest.next();
            bytes -= gone.bytes;
            // If this fails, the next start tries again.
            FileUtils.deleteQuietly(resultFile(gone.status.id()).toFile());
            FileUtils.deleteQuietly(statusFile(gone.status.id()).toFile());
        }
    }

    synchronized List<JobStatus> all() {
        return ended.values().stream().map(Ended::status).toList();
    }

    synchronized JobStatus get(String id) {
        Ended job = ended.get(id);
        if (job == null) {
            throw new NotFound("there is no job '" + id + "'; of those that ended, only the latest are kept.");
        }
        return job.status;
    }

    synchronized String resultOf(JobStatus job) {
        try {
            return Files.readString(resultFile(job.id()));
        } catch (NoSuchFileException gone) {
            throw new NotFound("the result of the job " + job.id() + " is no longer kept; submit it again.");
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read the result of the job", job.id(), unreadable);
        }
    }

    private Path statusFile(String id) {
        return folder.resolve(id + STATUS);
    }

    private Path resultFile(String id) {
        return folder.resolve(id + ".result");
    }
}
