package org.sal.api;

import java.util.List;

/** What one run of a module gives. It is immutable: each {@code with} method gives a changed copy. */
public final class Result {
    private final List<Finding> findings;
    private final List<String> notes;
    private final List<DerivedAlert> alerts;

    private Result(List<Finding> findings, List<String> notes, List<DerivedAlert> alerts) {
        this.findings = List.copyOf(findings);
        this.notes = List.copyOf(notes);
        this.alerts = List.copyOf(alerts);
    }

    /** The findings may come in any order. SAL ranks them by score before anyone else sees them. */
    public static Result of(List<Finding> findings) {
        return new Result(findings, List.of(), List.of());
    }

    /** With sentences about the run as a whole, such as what was left out. */
    public Result withNotes(List<String> sentences) {
        return new Result(findings, sentences, alerts);
    }

    public Result withAlerts(List<DerivedAlert> derived) {
        return new Result(findings, notes, derived);
    }

    public List<Finding> findings() {
        return findings;
    }

    public List<String> notes() {
        return notes;
    }

    public List<DerivedAlert> alerts() {
        return alerts;
    }
}
