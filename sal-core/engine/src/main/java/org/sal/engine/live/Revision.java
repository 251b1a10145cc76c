package org.sal.engine.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.sal.engine.report.ResultJson;

/** The changes to the cases that one recomputation brings. They are stored together, before anyone sees the new incidents. */
final class Revision {
    private static final String SERVER = "sal";

    private final Map<String, Case> before;
    private final Map<String, Case> changed = new LinkedHashMap<>();
    private final Set<String> removed = new HashSet<>();
    private final List<Consumer<CaseStore>> writes = new ArrayList<>();

    Revision(Map<String, Case> before) {
        this.before = before;
    }

    void follow(Succession succession) {
        Incident incident = succession.incident();
        Case parent = succession.splitFrom() == null ? null : before.get(succession.splitFrom());
        if (parent != null && (parent.triage().isTouched() || parent.announced())) {
            put(incident, parent.triage().forPart(incident.finding().count()), parent.announced());
            writes.add(store -> store.copyHistory(parent.id(), incident.id()));
            tell(incident, "split", "Split off from " + parent.id() + ".");
        }
        succession.merged().stream()
                .map(before::get)
                .filter(Objects::nonNull)
                .forEach(other -> absorb(incident, other));
    }

    private void absorb(Incident incident, Case other) {
        Optional<Case> own = caseOf(incident.id());
        put(
                incident,
                own.map(Case::triage).orElse(Triage.UNTOUCHED).mergedWith(other.triage()),
                other.announced() || own.filter(Case::announced).isPresent());
        writes.add(store -> store.copyHistory(other.id(), incident.id()));
        writes.add(store -> store.redirect(other.id(), incident.id()));
        if (other.triage().isTouched()) {
            tell(incident, "merge", "Took in " + other.id() + ", which was " + other.triage() + ".");
        }
        removed.add(other.id());
    }

    /** Once per incident, through merges and splits, and never for one that is closed. */
    void announce(Incident incident) {
        Optional<Case> own = caseOf(incident.id());
        Triage triage = own.map(Case::triage).orElse(Triage.UNTOUCHED);
        if (own.filter(Case::announced).isEmpty() && triage.status() != Triage.Status.CLOSED) {
            String body = Webhook.bodyOf(
                    incident.id(), put(incident, triage, true).portrait().json());
            writes.add(store -> store.announce(incident.id(), body));
        }
    }

    /** Makes an incident a case, or brings its portrait up to date. */
    void keep(Incident incident) {
        Optional<Case> own = caseOf(incident.id());
        if (own.filter(known -> known.portrait().json().equals(ResultJson.fieldsOf(incident.finding())))
                .isEmpty()) {
            put(
                    incident,
                    own.map(Case::triage).orElse(Triage.UNTOUCHED),
                    own.filter(Case::announced).isPresent());
        }
    }

    void forget(String id) {
        removed.add(id);
    }

    private Optional<Case> caseOf(String id) {
        return Optional.ofNullable(changed.getOrDefault(id, before.get(id)));
    }

    private Case put(Incident incident, Triage triage, boolean announced) {
        Case drawn = changed.get(incident.id());
        Case now = new Case(
                incident.id(),
                incident.serial(),
                triage,
                announced,
                caseOf(incident.id()).map(Case::pinnedEvents).orElse(0L),
                drawn != null ? drawn.portrait() : Portrait.of(incident.finding()));
        changed.put(incident.id(), now);
        return now;
    }

    private void tell(Incident incident, String kind, String text) {
        writes.add(store -> store.record(incident.id(), new CaseStore.Entry(Instant.now(), SERVER, kind, text)));
    }

    /** Changes the map that it started from only if the store has taken it all. */
    void commit(CaseStore store) {
        if (!changed.isEmpty() || !removed.isEmpty()) {
            store.atomically(() -> {
                changed.values().forEach(store::put);
                writes.forEach(write -> write.accept(store));
                removed.forEach(store::remove);
            });
            before.putAll(changed);
            before.keySet().removeAll(removed);
        }
    }
}
