package org.sal.api;

import java.util.List;
import java.util.Optional;

/** What a finding says to its reader. Each call must give the same answer. */
public interface Description {
    String title();

    /** Sentences that say why this was found and how it was scored. */
    List<String> reasons();

    Optional<Graph> graph();

    /** A description that is written out, and refers to nothing else. */
    record Plain(String title, List<String> reasons, Optional<Graph> graph) implements Description {
        public Plain {
            reasons = List.copyOf(reasons);
        }

        public Plain(String title, List<String> reasons) {
            this(title, reasons, Optional.empty());
        }
    }
}
