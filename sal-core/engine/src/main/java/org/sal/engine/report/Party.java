package org.sal.engine.report;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** A host or signature of a story, with the terms under which alerts name it. */
final class Party {
    final String label;
    final String kind;
    final Tally tally = new Tally();
    final Map<Side, Set<Side.Term>> terms = new EnumMap<>(Side.class);

    /** Whether the finding's own graph has it. Those are the last to be lumped with others. */
    final boolean isDrawn;

    Party(String label, String kind, boolean isDrawn) {
        this.label = label;
        this.kind = kind;
        this.isDrawn = isDrawn;
    }
}
