package org.sal.web.jobs;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Objects;
import org.sal.engine.Amounts;
import org.sal.engine.Workers;
import org.sal.engine.detection.Detection;
import org.sal.engine.jobs.AggregateCache;
import org.sal.engine.jobs.ContinuousModules;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.engine.jobs.JobHistory;
import org.sal.engine.jobs.JobQueue;
import org.sal.engine.jobs.JobRunner;
import org.sal.engine.live.Suppressions;
import org.sal.engine.modules.ModuleInfo;
import org.sal.engine.modules.ModuleJars;
import org.sal.engine.modules.ModuleLibrary;
import org.sal.engine.modules.Quarantine;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Period;
import org.sal.storage.query.Query;
import org.sal.web.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;

/** The engine's parts that run modules. They come after the data folder, whose lock turns a second server away. */
@Configuration(proxyBeanMethods = false)
class Analysis {
    private static final Logger LOG = LoggerFactory.getLogger(Analysis.class);

    @Bean
    @DependsOn("dataFolder")
    EnvironmentHost environmentHost(Settings settings) {
        return new EnvironmentHost(settings.serverFolder());
    }

    @Bean
    @DependsOn("dataFolder")
    ModuleLibrary moduleLibrary(Settings settings) {
        ModuleLibrary library = new ModuleLibrary(
                ModuleJars.builtIn(),
                settings.serverFolder(),
                new Quarantine(settings.jobs().grace()));
        library.list().stream()
                .map(ModuleInfo::problem)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(LOG::warn);
        return library;
    }

    @Bean
    JobRunner jobRunner(Settings settings, ModuleLibrary library, EnvironmentHost environment, AggregateCache cache) {
        Workers workers = settings.jobs().workers();
        return new JobRunner(
                library, environment, cache, workers, settings.jobs().timeLimit(), request -> {
                    Query query = new Query(
                            Objects.requireNonNullElse(request.query(), ""),
                            ZoneOffset.UTC,
                            Period.of(request.since(), request.until(), ZoneOffset.UTC, Instant.now()));
                    return events -> query.select(events, workers);
                });
    }

    @Bean
    JobQueue jobQueue(Settings settings, JobRunner runner, DataFolder store, RunMetrics metrics) {
        JobSettings limits = settings.jobs();
        JobHistory history = new JobHistory(
                settings.serverFolder(), limits.kept(), Amounts.size("jobs.kept-size", limits.keptSize()), LOG::warn);
        return metrics.watch(new JobQueue(runner, store, history, limits.atOnce(), metrics::jobEnded));
    }

    @Bean
    ContinuousModules continuousModules(
            Settings settings,
            JobRunner runner,
            DataFolder store,
            Detection detection,
            Suppressions suppressions,
            RunMetrics metrics) {
        Workers workers = settings.jobs().workers();
        return new ContinuousModules(
                runner,
                store,
                events -> suppressions.applyTo(detection.raise(events), workers),
                settings.serverFolder(),
                metrics::continuousRunEnded);
    }
}
