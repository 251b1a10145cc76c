package org.sal.modules.sigma;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sal.api.Batch;
import org.sal.api.DerivedAlert;
import org.sal.api.Finding;
import org.sal.api.Origin;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.modules.common.detection.MatchedEvents;
import org.sal.modules.common.detection.Matches;
import org.sal.modules.sigma.rules.Correlation;
import org.sal.modules.sigma.rules.DetectionRule;
import org.sal.modules.sigma.rules.Rule;

/** One run of rules over a snapshot, from each batch's matches to findings and alerts. */
final class Evaluation {
    private final Detector detector;
    private final List<Batch> batches;
    private final Map<DetectionRule, List<InBatch>> matches = new HashMap<>();
    private final Map<Correlation, List<Firing>> firings = new HashMap<>();
    private final Set<Origin> withoutTime = new HashSet<>();

    private record InBatch(Batch batch, Detector.Found found) {}

    record Outcome(List<Finding> findings, List<DerivedAlert> alerts) {}

    /** {@code found} has what the detector found in each of the batches. */
    Evaluation(Detector detector, List<Batch> batches, List<Map<DetectionRule, Detector.Found>> found) {
        this.detector = detector;
        this.batches = batches;
        for (int i = 0; i < batches.size(); i++) {
            Batch batch = batches.get(i);
            found.get(i)
                    .forEach((rule, own) -> matches.computeIfAbsent(rule, unseen -> new ArrayList<>())
                            .add(new InBatch(batch, own)));
        }
    }

    /** Any number of threads may ask. */
    Outcome of(Rule rule) {
        return rule instanceof Correlation correlation ? ofCorrelation(correlation) : ofDetection((DetectionRule) rule);
    }

    /** How many events a correlation had to leave out. */
    synchronized int withoutTime() {
        return withoutTime.size();
    }

    private Outcome ofDetection(DetectionRule rule) {
        List<InBatch> parts = matches.get(rule);
        if (parts == null) {
            return new Outcome(List.of(), List.of());
        }
        MatchedEvents events = new MatchedEvents();
        parts.forEach(part -> events.add(part.batch, part.found.matches()));
        Map<String, Value> alert = Telling.alertOf(rule.heading);
        return new Outcome(
                List.of(Telling.ofMatches(rule.heading, events)),
                parts.stream()
                        .map(part -> new DerivedAlert(alert, part.batch, part.found.matches().rows))
                        .toList());
    }

    private Outcome ofCorrelation(Correlation rule) {
        List<Finding> findings = new ArrayList<>();
        Map<Batch, BitSet> rows = new HashMap<>();
        for (Firing firing : firingsOf(rule)) {
            MatchedEvents events = new MatchedEvents();
            for (Occurrence.Event event : firing.events()) {
                events.add(event.batch().origin(event.row()), event.time());
                rows.computeIfAbsent(event.batch(), unseen -> new BitSet()).set(event.row());
            }
            findings.add(Telling.ofFiring(rule, firing, events));
        }
        Map<String, Value> alert = Telling.alertOf(rule.heading);
        return new Outcome(
                findings,
                batches.stream()
                        .filter(rows::containsKey)
                        .map(batch -> new DerivedAlert(
                                alert,
                                batch,
                                requireNonNull(rows.get(batch)).stream().toArray()))
                        .toList());
    }

    private synchronized List<Firing> firingsOf(Correlation correlation) {
        List<Firing> known = firings.get(correlation);
        if (known == null) {
            List<Occurrence> occurrences = new ArrayList<>();
            for (int place = 0; place < correlation.rules().size(); place++) {
                Rule part = correlation.rules().get(place);
                if (part instanceof Correlation inner) {
                    for (Firing firing : firingsOf(inner)) {
                        firing.addOccurrences(place, occurrences);
                    }
                } else {
                    addMatches((DetectionRule) part, place, occurrences);
                }
            }
            known = Correlator.fire(correlation, occurrences);
            firings.put(correlation, known);
        }
        return known;
    }

    private void addMatches(DetectionRule rule, int place, List<Occurrence> to) {
        List<String> names = detector.fieldsOf(rule);
        for (InBatch part : matches.getOrDefault(rule, List.of())) {
            Matches own = part.found.matches();
            for (int i = 0; i < own.rows.length; i++) {
                int match = i;
                if (own.times[i] == Times.NONE) {
                    withoutTime.add(part.batch.origin(own.rows[i]));
                } else {
                    to.add(new Occurrence(
                            place,
                            new Occurrence.Event(part.batch, own.rows[i], own.times[i]),
                            name -> part.found.fields().get(match).get(names.indexOf(name)),
                            null,
                            0));
                }
            }
        }
    }
}
