package org.sal.engine.live;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sal.api.Aggregate;
import org.sal.api.Finding;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.engine.Workers;
import org.sal.engine.report.EvidenceFinder;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.Pins;
import org.sal.engine.store.StoredEvents;
import org.sal.engine.store.Transaction;

/** Finds the events behind incidents, and pins those of the triaged ones so that retention keeps them. */
public final class IncidentEvidence {
    private static final String PIN = "incident/";
    /** Of a larger incident, the smallest aggregates are taken: they are its steps, and the largest are floods. */
    private static final long MOST_EVENTS = 1_000_000;

    private final DurableStore store;
    private final IncidentBook book;
    private final Suppressions suppressions;
    private final UnaryOperator<Snapshot> raising;
    private final Workers workers;

    /** {@code raising} adds the alerts of rules and feeds. */
    public IncidentEvidence(
            DurableStore store,
            IncidentBook book,
            UnaryOperator<Snapshot> raising,
            Suppressions suppressions,
            Workers workers) {
        this.store = store;
        this.book = book;
        this.raising = raising;
        this.suppressions = suppressions;
        this.workers = workers;
    }

    /** The stored events as incidents see them, with the alerts of rules and feeds. */
    public Snapshot raised(Snapshot stored) {
        return raising.apply(stored);
    }

    /** Which of these {@linkplain #raised raised} events are an incident's. */
    public Predicate<Origin> of(IncidentView incident, Snapshot events) {
        Optional<Predicate<Origin>> pinned =
                incident.isFrozen() ? Pins.named(store, PIN + incident.id()) : Optional.empty();
        return pinned.orElseGet(
                () -> new HashSet<>(find(List.of(incident), events).get(0))::contains);
    }

    private List<List<Origin>> find(List<IncidentView> incidents, Snapshot events) {
        List<List<Origin>> found = new ArrayList<>(Collections.nCopies(incidents.size(), List.of()));
        // A frozen incident may be so because its events are suppressed now.
        for (boolean frozen : List.of(false, true)) {
            int[] places = IntStream.range(0, incidents.size())
                    .filter(i -> incidents.get(i).isFrozen() == frozen)
                    .toArray();
            if (places.length > 0) {
                List<List<Origin>> origins = EvidenceFinder.find(
                        Arrays.stream(places)
                                .mapToObj(i -> selector(incidents.get(i)))
                                .toList(),
                        frozen ? events : suppressions.applyTo(events, workers),
                        workers);
                IntStream.range(0, places.length).forEach(i -> found.set(places[i], origins.get(i)));
            }
        }
        return found;
    }

    private Finding selector(IncidentView incident) {
        AtomicLong events = new AtomicLong();
        return Finding.of(
                incident.id(),
                0,
                book.evidenceOf(incident.id()).stream()
                        .sorted(Comparator.comparingLong(Aggregate::count))
                        .takeWhile(aggregate -> events.getAndAdd(aggregate.count()) == 0 || events.get() <= MOST_EVENTS)
                        .toList(),
                List.of());
    }

    /** Pins what has no pin yet, and with {@code grownToo} what has changed since it was pinned. */
    public synchronized void pin(boolean grownToo) {
        List<Case> triaged = book.triaged();
        List<IncidentView> due = new ArrayList<>();
        for (Case known : triaged) {
            IncidentView incident = book.get(known.id());
            boolean changed = incident.isFrozen()
                    ? known.pinnedEvents() < incident.events()
                    : known.pinnedEvents() != incident.events();
            if (known.pinnedEvents() == 0 || (grownToo && changed)) {
                due.add(incident);
            }
        }
        if (due.isEmpty()) {
            return;
        }
        try (StoredEvents events = store.events();
                Transaction transaction = store.begin()) {
            List<List<Origin>> origins = find(due, raised(events));
            IntStream.range(0, due.size())
                    .forEach(i -> Pins.put(transaction, PIN + due.get(i).id(), origins.get(i)));
            if (grownToo) {
                // Those of merged incidents, whose heirs' pins are up to date now.
                Set<String> wanted =
                        triaged.stream().map(known -> PIN + known.id()).collect(Collectors.toSet());
                Pins.sizes(store).keySet().stream()
                        .filter(name -> name.startsWith(PIN)
                                && !wanted.contains(name)
                                && book.wasMerged(name.substring(PIN.length())))
                        .forEach(name -> Pins.remove(transaction, name));
            }
            transaction.commit();
        }
        due.forEach(incident -> book.pinned(incident.id(), incident.events()));
    }
}
