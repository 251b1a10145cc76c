package org.sal.engine.jobs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.sal.api.Batch;
import org.sal.api.DerivedAlert;
import org.sal.api.Snapshot;
import org.sal.engine.Workers;

/** Lays derived alerts over events. A batch whose alerts stay the same stays the same object, so what is cached of it serves on. */
public final class Raising {
    private record Raised(Set<DerivedAlert> alerts, Batch batch) {}

    private volatile Map<Batch, Raised> latest = Map.of();

    public Snapshot apply(Snapshot events, List<DerivedAlert> alerts, Workers workers) {
        Map<Batch, Set<DerivedAlert>> ofBatch =
                alerts.stream().collect(Collectors.groupingBy(DerivedAlert::batch, Collectors.toSet()));
        Map<Batch, Raised> before = latest;
        Map<Batch, Raised> now = new ConcurrentHashMap<>();
        workers.map(List.copyOf(ofBatch.entrySet()), own -> {
            Raised known = before.get(own.getKey());
            now.put(
                    own.getKey(),
                    known != null && known.alerts.equals(own.getValue())
                            ? known
                            : new Raised(own.getValue(), new RaisedBatch(own.getKey(), own.getValue())));
            return true;
        });
        latest = now;
        return over(events, now);
    }

    /** With the alerts that were last applied, at no cost. Batches that came since have none. */
    public Snapshot asLastApplied(Snapshot events) {
        return over(events, latest);
    }

    private static Snapshot over(Snapshot events, Map<Batch, Raised> raised) {
        if (raised.isEmpty()) {
            return events;
        }
        List<Batch> batches = events.batches().stream()
                .map(batch -> Optional.ofNullable(raised.get(batch))
                        .map(Raised::batch)
                        .orElse(batch))
                .toList();
        return () -> batches;
    }
}
