package org.sal.modules.incidents;

import java.util.List;
import org.sal.api.Aggregate;
import org.sal.api.Finding;

/** Makes findings of incidents. Most are never read, so they are scored now and told when someone asks. */
record Stories(Weighing weighing, Hosts hosts, Leads leads) {
    /** A story's length is bounded, so from this size on it costs less to keep than to tell twice. */
    private static final int LEAST_CLUES_TOLD_AT_ONCE = 256;

    Scored score(Incident incident) {
        return new Scored(incident, Score.sum(Score.parts(incident, leadsOf(incident), weighing)));
    }

    Finding toFinding(Scored scored) {
        Incident incident = scored.incident();
        List<Aggregate> evidence = weighing.alerts().aggregates(incident.alerts());
        Finding finding = Finding.of(
                Score.of(scored.points()), evidence, () -> new Story(incident, leadsOf(incident), weighing, hosts));
        return evidence.size() < LEAST_CLUES_TOLD_AT_ONCE ? finding : finding.writtenOut();
    }

    private List<Lead> leadsOf(Incident incident) {
        return incident.has(Link.Kind.RUN) ? List.of() : leads.describing(incident.clues());
    }
}
