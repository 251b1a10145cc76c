package org.sal.engine.jobs;

import java.util.Comparator;
import java.util.List;
import org.sal.api.Finding;
import org.sal.engine.Workers;

/** The order of findings: by score, with ties broken by what the findings say and never by where they came from. */
final class Ranking {
    private static final Comparator<Finding> BY_TEXT = Comparator.comparing(Finding::title)
            .thenComparing(finding -> finding.reasons().toString())
            .thenComparing(finding -> finding.graph().toString());

    private record Tied(Finding finding, String title) {}

    private Ranking() {}

    static List<Finding> of(List<Finding> findings, Workers workers) {
        List<Finding> ranked = workers.sorted(findings, Ranking::byNumbers);
        int start = 0;
        for (int next = 1; next <= ranked.size(); next++) {
            if (next == ranked.size() || byNumbers(ranked.get(start), ranked.get(next)) != 0) {
                if (next - start > 1) {
                    breakTie(ranked.subList(start, next));
                }
                start = next;
            }
        }
        return ranked;
    }

    private static int byNumbers(Finding a, Finding b) {
        int order = Double.compare(b.score(), a.score());
        order = order != 0 ? order : Long.compare(b.count(), a.count());
        order = order != 0 ? order : Long.compare(a.first(), b.first());
        return order != 0 ? order : Long.compare(a.last(), b.last());
    }

    /** A title may be written on demand, so each is asked for once and not at every comparison. */
    private static void breakTie(List<Finding> equals) {
        List<Tied> tied = equals.stream()
                .map(finding -> new Tied(finding, finding.title()))
                .sorted(Comparator.comparing(Tied::title).thenComparing(Tied::finding, BY_TEXT))
                .toList();
        for (int i = 0; i < tied.size(); i++) {
            equals.set(i, tied.get(i).finding);
        }
    }
}
