package org.sal.api;

import java.util.List;
import java.util.Set;

/** The events behind a finding. They are looked up only when someone asks, so it never holds row numbers. */
public sealed interface Evidence {
    /** How many events it stands for. */
    long count();

    /** Events selected by key and time range. The aggregates must not overlap. */
    record Selected(List<Aggregate> aggregates) implements Evidence {
        public Selected {
            aggregates = List.copyOf(aggregates);
        }

        @Override
        public long count() {
            long count = 0;
            for (Aggregate aggregate : aggregates) {
                count += aggregate.count();
            }
            return count;
        }
    }

    /** Events named one by one. */
    record Listed(Set<Origin> origins) implements Evidence {
        public Listed {
            origins = Set.copyOf(origins);
        }

        @Override
        public long count() {
            return origins.size();
        }
    }
}
