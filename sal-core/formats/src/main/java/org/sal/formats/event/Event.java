package org.sal.formats.event;

import java.util.LinkedHashMap;
import java.util.Map;
import org.sal.api.Origin;
import org.sal.api.Value;

/** One event as an object, for writers and tests. Standard fields come first, then the others in the record's order. */
public record Event(Origin origin, Map<String, Value> fields) {
    /** With two more, {@code sal.file} and {@code sal.line}, and {@code sal.position} if the record is not its line's first. */
    public Map<String, Value> fieldsWithOrigin() {
        Map<String, Value> all = new LinkedHashMap<>(fields);
        all.put("sal.file", Value.of(origin.source()));
        all.put("sal.line", Value.of(origin.line()));
        if (origin.position() > 0) {
            all.put("sal.position", Value.of(origin.position()));
        }
        return all;
    }
}
