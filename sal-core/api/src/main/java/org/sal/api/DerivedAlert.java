package org.sal.api;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * An alert that a module raises itself, such as a rule's match on plain logs.
 *
 * @param fields named as in {@link Fields}
 * @param cites the events that gave rise to it
 */
public record DerivedAlert(Map<String, Value> fields, Evidence cites) {
    public DerivedAlert {
        fields = Collections.unmodifiableMap(new TreeMap<>(fields));
    }
}
