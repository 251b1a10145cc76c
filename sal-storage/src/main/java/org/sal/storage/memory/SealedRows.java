package org.sal.storage.memory;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Set;

/** A segment's parts, all in memory. */
public record SealedRows(int size, Map<String, EncodedColumn> columns, Origins origins, long firstTime, long lastTime)
        implements Segment.Parts {
    public SealedRows {
        columns = Map.copyOf(columns);
    }

    @Override
    public Set<String> fields() {
        return columns.keySet();
    }

    @Override
    public EncodedColumn column(String field) {
        return requireNonNull(columns.get(field));
    }

    long bytes() {
        return 3L * Footprint.OBJECT
                + Footprint.array(4L * columns.size(), 4)
                + origins.bytes()
                + columns.values().stream().mapToLong(EncodedColumn::bytes).sum();
    }
}
