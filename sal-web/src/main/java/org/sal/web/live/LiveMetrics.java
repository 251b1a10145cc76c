package org.sal.web.live;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.LiveCorrelation;
import org.sal.engine.live.Webhook;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.folder.DataFolder;
import org.springframework.stereotype.Component;

/** The store's and the incidents' figures, for Prometheus. */
@Component
final class LiveMetrics {
    LiveMetrics(MeterRegistry registry, DataFolder store, IncidentBook book, LiveCorrelation live, Webhook webhook) {
        gauge(registry, "sal.events.stored", "Events in the data folder", () -> read(store, StoredEvents::size));
        gauge(registry, "sal.store.disk.bytes", "What the events take on the disk", store::bytesOnDisk);
        gauge(
                registry,
                "sal.store.memory.bytes",
                "What the events take in memory",
                () -> read(store, StoredEvents::bytesInMemory));
        gauge(
                registry,
                "sal.events.correlated",
                "Events that the incidents cover",
                () -> book.page(triage -> true, 0, 0).answer().events());
        gauge(
                registry,
                "sal.incidents",
                "Current incidents",
                () -> book.page(triage -> true, 0, 0).total());
        gauge(registry, "sal.correlation.seconds", "How long the last correlation took", live::seconds);
        gauge(registry, "sal.webhook.waiting", "Messages that have not arrived", webhook::waiting);
    }

    private static void gauge(MeterRegistry registry, String name, String description, Supplier<Number> value) {
        Gauge.builder(name, value).description(description).register(registry);
    }

    private static long read(DataFolder store, ToLongFunction<StoredEvents> figure) {
        try (StoredEvents events = store.events()) {
            return figure.applyAsLong(events);
        }
    }
}
