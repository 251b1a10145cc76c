package org.sal.modules.prerequisites;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** What a kind of alert needs in order to succeed, and what may be true after it. */
record AlertType(String name, Stage stage, List<Fact> requires, List<Fact> gives) implements Serializable {
    /** Whether all of its facts are about the source, as when a sensor reports the victim's answer. */
    boolean isAboutSource() {
        return Stream.concat(requires.stream(), gives.stream())
                .allMatch(fact -> !fact.arguments().isEmpty()
                        && fact.arguments().get(fact.arguments().size() - 1).equals(Fact.SOURCE));
    }

    /** How far an attack has come, and what that adds to a scenario's score. */
    enum Stage {
        NONE(0),
        RECONNAISSANCE(1),
        ATTEMPT(2),
        ACCESS(4),
        ACTION(4);

        final int weight;

        Stage(int weight) {
            this.weight = weight;
        }
    }
}
