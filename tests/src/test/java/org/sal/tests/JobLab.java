package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.sal.engine.Workers;
import org.sal.engine.jobs.AggregateCache;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.engine.jobs.JobHistory;
import org.sal.engine.jobs.JobQueue;
import org.sal.engine.jobs.JobRequest;
import org.sal.engine.jobs.JobRunner;
import org.sal.engine.jobs.JobStatus;
import org.sal.engine.modules.ModuleInfo;
import org.sal.engine.modules.ModuleLibrary;
import org.sal.engine.modules.Quarantine;
import org.sal.engine.store.Transaction;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.FolderOptions;
import org.sal.storage.state.ServerFiles;

/** The server's job machinery in this process, on a data folder. Opening it again is a restart. */
final class JobLab implements AutoCloseable {
    static final Duration AMPLE = Duration.ofMinutes(2);

    final Path serverFolder;
    final DataFolder store;
    final ModuleLibrary library;
    final EnvironmentHost environment;
    final JobRunner runner;
    final JobQueue jobs;

    JobLab(Path data) {
        this(data, AMPLE, AMPLE, 1000);
    }

    JobLab(Path data, Duration timeLimit, Duration grace, int kept) {
        serverFolder = ServerFiles.folderIn(data);
        store = DataFolder.create(data, FolderOptions.usual());
        library = new ModuleLibrary(List.copyOf(Lab.BUILT_IN.all()), serverFolder, new Quarantine(grace));
        environment = new EnvironmentHost(serverFolder);
        runner = new JobRunner(
                library,
                environment,
                new AggregateCache(1 << 20),
                new Workers(2),
                timeLimit,
                request -> events -> events);
        jobs = new JobQueue(runner, store, new JobHistory(serverFolder, kept, 1 << 30, Assertions::fail), 2, job -> {});
    }

    void add(String csv) {
        try (Transaction adding = store.begin()) {
            Lab.read(csv, adding::appender, new Workers(1));
            adding.commit();
        }
    }

    String submit(String module) {
        return jobs.submit(JobRequest.of(module), "test").id();
    }

    JobStatus ended(String id) {
        Served.until("the job to end", () -> jobs.get(id).state().isFinal());
        return jobs.get(id);
    }

    JobStatus run(String module) {
        return ended(submit(module));
    }

    JsonNode result(JobStatus job) {
        assertThat(job.state()).as(job.error()).isEqualTo(JobStatus.State.DONE);
        return Served.unchecked(
                () -> new ObjectMapper().readTree(jobs.resultOf(job).orElseThrow()));
    }

    /** The title of the job's best finding. */
    String title(JobStatus job) {
        return result(job).at("/findings/0/title").asText();
    }

    List<String> uploadedIds() {
        return library.list().stream()
                .filter(module -> !module.builtIn())
                .map(ModuleInfo::id)
                .toList();
    }

    List<String> jarsOnDisk() {
        return Stream.of(serverFolder.resolve("modules").toFile().list())
                .filter(name -> name.endsWith(".jar"))
                .toList();
    }

    @Override
    public void close() {
        jobs.close();
        store.close();
    }
}
