package org.sal.engine.live;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Finding;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.engine.NotFound;
import org.sal.engine.report.ResultJson;

/** The current incidents with their identities and triage. One thread brings new findings; any number read and triage. */
public final class IncidentBook {
    /** The score from which {@code incidents} calls a finding so. */
    public static final double WORTH_A_LOOK = 50;

    private static final int BEST_KEPT = 100;
    private static final int MOST_VANISHED_KEPT = 1000;
    private static final int MOST_REDIRECTS_IN_MEMORY = 100_000;
    private static final int LONGEST_NOTE = 20_000;

    private final CaseStore store;
    private final Map<String, Case> cases = new HashMap<>();
    private final Map<String, String> redirects = new LinkedHashMap<>();
    private Answer answer = new Answer(0, null, List.of());
    private Map<String, Incident> incidents = new LinkedHashMap<>();
    private long nextSerial;
    private volatile Verdict.Export verdicts;

    /**
     * What the incidents rest on.
     *
     * @param events how many stored events they cover, suppressed ones too
     * @param digest null until the first correlation has ended
     */
    public record Answer(long events, @Nullable String digest, List<String> notes) {}

    /**
     * Some of the incidents.
     *
     * @param total how many the latest correlation found
     * @param frozen the triaged ones that it no longer finds
     */
    public record Page(
            Answer answer, int total, int worthALook, List<IncidentView> current, List<IncidentView> frozen) {}

    public IncidentBook(CaseStore store) {
        this.store = store;
        verdicts = new Verdict.Export(store.verdicts());
        store.cases().forEach(known -> cases.put(known.id(), known));
        nextSerial = cases.values().stream().mapToLong(Case::serial).max().orElse(0) + 1;
    }

    /** Takes the next ranked findings, and announces those from a score on. */
    public void update(Answer next, List<Finding> findings, double announcedFrom) {
        List<Succession.Earlier> earlier = earlier();
        List<Succession> successions = Succession.of(earlier, findings, nextSerial);
        Map<String, Incident> now = new LinkedHashMap<>();
        successions.forEach(succession -> now.put(succession.incident().id(), succession.incident()));
        synchronized (this) {
            Revision revision = new Revision(cases);
            successions.forEach(revision::follow);
            now.values().stream()
                    .takeWhile(incident -> incident.finding().score() >= announcedFrom)
                    .forEach(revision::announce);
            // What vanishes is frozen as it was last seen.
            Set<String> merged = successions.stream()
                    .flatMap(succession -> succession.merged().stream())
                    .collect(Collectors.toSet());
            cases.keySet().stream()
                    .filter(id -> !now.containsKey(id) && !merged.contains(id))
                    .map(incidents::get)
                    .filter(Objects::nonNull)
                    .forEach(revision::keep);
            revision.commit(store);
            successions.forEach(succession -> succession
                    .merged()
                    .forEach(id -> remember(id, succession.incident().id())));
            nextSerial += findings.size();
            incidents = now;
            answer = next;
        }
    }

    private synchronized List<Succession.Earlier> earlier() {
        return Stream.concat(
                        incidents.values().stream()
                                .map(incident -> new Succession.Earlier(
                                        incident.id(), incident.serial(), Overlaps.evidenceOf(incident.finding()))),
                        vanished()
                                .map(known -> new Succession.Earlier(
                                        known.id(),
                                        known.serial(),
                                        known.portrait().evidence())))
                .toList();
    }

    private Stream<Case> vanished() {
        return cases.values().stream()
                .filter(known -> !incidents.containsKey(known.id()))
                .sorted(Comparator.comparingLong(known -> -known.serial()));
    }

    private void remember(String id, String target) {
        redirects.put(id, target);
        if (redirects.size() > MOST_REDIRECTS_IN_MEMORY) {
            redirects.remove(redirects.keySet().iterator().next());
        }
    }

    /** Stores the best incidents and the latest state of every case, and forgets the oldest vanished ones that nobody touched. */
    public synchronized void save() {
        if (answer.digest != null) {
            Revision revision = new Revision(cases);
            incidents.values().stream()
                    .filter(incident -> incident.rank() <= BEST_KEPT || cases.containsKey(incident.id()))
                    .forEach(revision::keep);
            vanished()
                    .filter(known -> !known.triage().isTouched())
                    .skip(MOST_VANISHED_KEPT)
                    .forEach(known -> revision.forget(known.id()));
            revision.commit(store);
        }
    }

    public synchronized Page page(Predicate<Triage> wanted, int skip, int most) {
        return new Page(
                answer,
                incidents.size(),
                (int) incidents.values().stream()
                        .takeWhile(incident -> incident.finding().score() >= WORTH_A_LOOK)
                        .count(),
                incidents.keySet().stream()
                        .filter(id -> wanted.test(triageOf(id)))
                        .skip(skip)
                        .limit(most)
                        .map(this::view)
                        .toList(),
                answer.digest == null
                        ? List.of()
                        : vanished()
                                .filter(known -> known.triage().isTouched() && wanted.test(known.triage()))
                                .skip(skip)
                                .limit(most)
                                .map(known -> view(known.id()))
                                .toList());
    }

    /** The id may be that of an incident that was merged into another. */
    public synchronized IncidentView get(String id) {
        return view(resolve(id));
    }

    synchronized boolean wasMerged(String id) {
        return !cases.containsKey(id) && store.redirectOf(id).isPresent();
    }

    public synchronized List<CaseStore.Entry> history(String id) {
        return store.history(resolve(id));
    }

    /** Its aggregates: all of them, or if it is frozen those that were kept. */
    public synchronized List<Aggregate> evidenceOf(String id) {
        Incident incident = incidents.get(id);
        return incident != null
                ? Overlaps.evidenceOf(incident.finding())
                : Optional.ofNullable(cases.get(id))
                        .map(known -> known.portrait().evidence())
                        .orElse(List.of());
    }

    synchronized List<Incident> incidents() {
        return List.copyOf(incidents.values());
    }

    synchronized List<Case> triaged() {
        return cases.values().stream()
                .filter(known -> known.triage().isTouched())
                .toList();
    }

    synchronized void pinned(String id, long events) {
        Case known = cases.get(id);
        if (known != null) {
            Case now = new Case(id, known.serial(), known.triage(), known.announced(), events, known.portrait());
            store.put(now);
            cases.put(id, now);
        }
    }

    public synchronized IncidentView triage(String id, Triage.Change change, String who) {
        IncidentView incident = get(id);
        Triage changed = incident.triage().after(change, incident.events());
        return write(incident.id(), changed, new CaseStore.Entry(Instant.now(), who, "triage", changed.toString()));
    }

    public synchronized IncidentView note(String id, String text, String who) {
        if (text.isBlank() || text.length() > LONGEST_NOTE) {
            throw new UsageException("a note must have from 1 to " + Words.number(LONGEST_NOTE) + " characters.");
        }
        IncidentView incident = get(id);
        // A note contradicts nobody's change, so it starts no new version.
        return write(
                incident.id(),
                incident.triage().isTouched()
                        ? incident.triage()
                        : incident.triage().touched(),
                new CaseStore.Entry(Instant.now(), who, "note", text));
    }

    private IncidentView write(String id, Triage triage, CaseStore.Entry entry) {
        Incident incident = incidents.get(id);
        Case known = cases.get(id);
        Portrait portrait = incident != null
                ? Portrait.of(incident.finding())
                : requireNonNull(known).portrait();
        Case now = known != null
                ? known.with(triage, portrait)
                : new Case(id, requireNonNull(incident).serial(), triage, false, 0, portrait);
        Optional<String> lesson = Verdict.taughtBy(triage);
        boolean teaches = triage.status() != triageOf(id).status()
                || !Objects.equals(triage.verdict(), triageOf(id).verdict());
        store.atomically(() -> {
            store.put(now);
            store.record(id, entry);
            if (teaches) {
                verdicts.verdicts().stream()
                        .map(Verdict::incident)
                        .filter(part -> hasBecome(part, id))
                        .forEach(store::removeVerdict);
                lesson.ifPresent(verdict -> store.putVerdict(Verdict.of(id, verdict, portrait)));
            }
        });
        if (teaches) {
            verdicts = new Verdict.Export(store.verdicts());
        }
        cases.put(id, now);
        return view(id);
    }

    private boolean hasBecome(String part, String id) {
        return part.equals(id) || store.redirectOf(part).filter(id::equals).isPresent();
    }

    /** A new object whenever they change. */
    public Verdict.Export verdicts() {
        return verdicts;
    }

    private String resolve(String id) {
        Set<String> seen = new HashSet<>();
        for (String next = id; next != null && seen.add(next); ) {
            if (incidents.containsKey(next) || cases.containsKey(next)) {
                return next;
            }
            next = redirects.containsKey(next)
                    ? redirects.get(next)
                    : store.redirectOf(next).orElse(null);
        }
        throw new NotFound("there is no incident " + id
                + (answer.digest == null ? " yet; the first correlation is under way." : "."));
    }

    private Triage triageOf(String id) {
        Case known = cases.get(id);
        return known == null ? Triage.UNTOUCHED : known.triage();
    }

    private IncidentView view(String id) {
        Incident incident = incidents.get(id);
        if (incident != null) {
            return new IncidentView(
                    id,
                    incident.rank(),
                    incident.finding().score(),
                    incident.finding().count(),
                    () -> ResultJson.fieldsOf(incident.finding()),
                    triageOf(id));
        }
        Portrait portrait = requireNonNull(cases.get(id)).portrait();
        return new IncidentView(id, 0, 0, portrait.events(), portrait::json, triageOf(id));
    }
}
