package org.sal.modules.incidents;

import java.util.List;
import org.sal.api.Aggregate;
import org.sal.api.Finding;

/** Makes findings of incidents. Most are never read, so they are scored now and told when someone asks. */
record Stories(Weighing weighing, Hosts hosts, History history, Leads leads) {
    /** A story's length is bounded, so from this size on it costs less to keep than to tell twice. */
    private static final int LEAST_CLUES_TOLD_AT_ONCE = 256;

    Finding toFinding(Incident incident) {
        List<Aggregate> evidence = weighing.alerts().aggregates(incident.clues());
        long points = weighing.pointsOf(incident.clues())
                + Score.bonus(incident, leads.describing(incident.clues(), weighing));
        Finding finding = Finding.of(Score.of(points), evidence, () -> tell(incident));
        return evidence.size() < LEAST_CLUES_TOLD_AT_ONCE ? finding : finding.writtenOut();
    }

    private Story tell(Incident incident) {
        return new Story(
                incident,
                weighing.clues(incident.clues()),
                leads.describing(incident.clues(), weighing),
                hosts,
                history);
    }
}
