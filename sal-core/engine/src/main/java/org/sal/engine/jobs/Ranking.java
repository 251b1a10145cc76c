package org.sal.engine.jobs;

import java.util.Comparator;
import org.sal.api.Finding;

/** The order of findings: by score, with ties broken by what the findings say and never by where they came from. */
final class Ranking {
    static final Comparator<Finding> ORDER = Ranking::compare;

    private Ranking() {}

    private static int compare(Finding a, Finding b) {
        int order = Double.compare(b.score(), a.score());
        order = order != 0 ? order : Long.compare(b.count(), a.count());
        order = order != 0 ? order : Long.compare(a.first(), b.first());
        order = order != 0 ? order : Long.compare(a.last(), b.last());
        order = order != 0 ? order : a.title().compareTo(b.title());
        order = order != 0
                ? order
                : a.reasons().toString().compareTo(b.reasons().toString());
        return order != 0 ? order : a.graph().toString().compareTo(b.graph().toString());
    }
}
