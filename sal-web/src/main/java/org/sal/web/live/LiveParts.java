package org.sal.web.live;

import org.sal.engine.Workers;
import org.sal.engine.detection.Detection;
import org.sal.engine.jobs.AggregateCache;
import org.sal.engine.jobs.EnvironmentHost;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.IncidentEvidence;
import org.sal.engine.live.LiveCorrelation;
import org.sal.engine.live.Suppressions;
import org.sal.engine.live.Webhook;
import org.sal.engine.modules.ModuleJars;
import org.sal.engine.modules.ModuleRegistry;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.query.Suppressed;
import org.sal.storage.state.StateDatabase;
import org.sal.storage.state.StoredCases;
import org.sal.storage.state.StoredOutbox;
import org.sal.storage.state.StoredSuppressions;
import org.sal.web.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;

/** Wires live correlation to the data folder. */
@Configuration(proxyBeanMethods = false)
class LiveParts {
    @Bean
    Suppressions suppressions(StateDatabase database) {
        return new Suppressions(new StoredSuppressions(database), Suppressed::new);
    }

    @Bean
    IncidentBook incidentBook(StateDatabase database) {
        return new IncidentBook(new StoredCases(database));
    }

    @Bean
    Webhook webhook(StateDatabase database) {
        return new Webhook(new StoredOutbox(database));
    }

    @Bean
    ModuleRegistry builtInModules() {
        return new ModuleRegistry(ModuleJars.builtIn());
    }

    @Bean
    @DependsOn("dataFolder")
    Detection detection(Settings settings, ModuleRegistry builtIn) {
        return new Detection(
                settings.serverFolder(),
                builtIn,
                Plans.settingsOf(settings.live().set()),
                Workers.onAllCores());
    }

    @Bean
    IncidentEvidence incidentEvidence(
            DataFolder store, IncidentBook book, Detection detection, Suppressions suppressions) {
        return new IncidentEvidence(
                store,
                book,
                detection::raise,
                suppressions,
                new Workers(Math.max(1, Runtime.getRuntime().availableProcessors() / 2)));
    }

    @Bean
    LiveCorrelation liveCorrelation(
            DataFolder store,
            Settings settings,
            EnvironmentHost environment,
            ModuleRegistry builtIn,
            AggregateCache cache,
            Detection detection,
            Suppressions suppressions,
            IncidentBook book,
            Webhook webhook) {
        Plans plans = new Plans(builtIn, settings.live().set(), environment::current, book::verdicts);
        return new LiveCorrelation(store, plans, cache, detection::raise, suppressions, book, webhook::announcedFrom);
    }
}
