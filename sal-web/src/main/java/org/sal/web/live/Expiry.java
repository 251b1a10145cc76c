package org.sal.web.live;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.live.IncidentEvidence;
import org.sal.engine.live.LiveCorrelation;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.Retention;
import org.sal.web.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Retention in a server, where the evidence of triaged incidents is pinned first. */
@Component
final class Expiry {
    private static final Logger LOG = LoggerFactory.getLogger(Expiry.class);

    private final DataFolder store;
    private final LiveCorrelation live;
    private final IncidentEvidence evidence;
    private final Retention configured;
    private final Duration interval;

    Expiry(DataFolder store, LiveCorrelation live, IncidentEvidence evidence, Settings settings) {
        this.store = store;
        this.live = live;
        this.evidence = evidence;
        configured = Retention.of(
                "retention.age",
                settings.retention().age(),
                "retention.size",
                settings.retention().size());
        interval = Duration.of(
                Amounts.duration("retention.every", settings.retention().every()), ChronoUnit.MICROS);
    }

    Duration interval() {
        return interval;
    }

    void applySettings() {
        if (!configured.keepsAll() && configured.preview(store, Instant.now()).removed() > 0) {
            LOG.info("retention removed {}.", Words.count(apply(configured).removed(), "event"));
        }
    }

    Retention.Outcome apply(Retention retention) {
        live.catchUp();
        evidence.pin(true);
        return retention.apply(store);
    }
}
