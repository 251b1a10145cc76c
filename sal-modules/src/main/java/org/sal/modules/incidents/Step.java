package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sal.modules.common.Phrases;

/** All clues of one signature within an incident. */
final class Step {
    final List<Clue> clues = new ArrayList<>(1);
    private Clue best;

    private Step(Clue first) {
        best = first;
    }

    /** An incident's steps, in the order in which they start. */
    static List<Step> of(List<Clue> clues) {
        Map<String, Step> steps = new LinkedHashMap<>();
        for (Clue clue : clues) {
            Step step = steps.computeIfAbsent(clue.signature(), signature -> new Step(clue));
            step.clues.add(clue);
            step.best = clue.points() > step.best.points() ? clue : step.best;
        }
        return List.copyOf(steps.values());
    }

    /** The earliest of its clues with the most points. */
    Clue best() {
        return best;
    }

    /** Its signature, as part of a sentence. */
    String name() {
        String text = best.signature();
        return Phrases.shown(text.endsWith(".") ? text.substring(0, text.length() - 1) : text);
    }

    long points() {
        return best.points();
    }

    long first() {
        return clues.get(0).alert().first();
    }

    long count() {
        long count = 0;
        for (Clue clue : clues) {
            count += clue.alert().count();
        }
        return count;
    }
}
