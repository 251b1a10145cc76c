package org.sal.modules.prerequisites;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** What a kind of alert needs in order to succeed, and what may be true after it. */
public record AlertType(String name, Stage stage, List<Fact> requires, List<Fact> gives) implements Serializable {
    /** The name of the type for alerts on whatever a sensor has not seen before. */
    public static final String ANOMALY = "anomaly";
    /** Whether all of its facts are about the source, as when a sensor reports the victim's answer. */
    public boolean isAboutSource() {
        return !(requires.isEmpty() && gives.isEmpty())
                && Stream.concat(requires.stream(), gives.stream())
                        .allMatch(fact -> !fact.arguments().isEmpty()
                                && fact.arguments()
                                        .get(fact.arguments().size() - 1)
                                        .equals(Fact.SOURCE));
    }

    /** How far an attack has come, and what that adds to a scenario's score. */
    public enum Stage {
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
