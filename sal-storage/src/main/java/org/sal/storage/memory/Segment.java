package org.sal.storage.memory;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Origin;

/** Some events, sealed: it never changes, so any number of threads read it without locks. */
final class Segment implements Batch {
    private final int size;
    private final Map<String, EncodedColumn> columns;
    private final SharedValues values;
    private final Origins origins;
    private final long firstTime;
    private final long lastTime;

    Segment(
            int size,
            Map<String, EncodedColumn> columns,
            SharedValues values,
            Origins origins,
            long firstTime,
            long lastTime) {
        this.values = values;
        this.size = size;
        this.columns = Map.copyOf(columns);
        this.origins = origins;
        this.firstTime = firstTime;
        this.lastTime = lastTime;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Set<String> fields() {
        return columns.keySet();
    }

    @Override
    public Column column(String field) {
        return new DecodedColumn(columns.getOrDefault(field, EncodedColumn.ABSENT), size, values);
    }

    @Override
    public Origin origin(int row) {
        return origins.of(Objects.checkIndex(row, size));
    }

    @Override
    public long firstTime() {
        return firstTime;
    }

    @Override
    public long lastTime() {
        return lastTime;
    }

    long bytes() {
        return 2L * Footprint.OBJECT
                + Footprint.array(4L * columns.size(), 4)
                + origins.bytes()
                + columns.values().stream().mapToLong(EncodedColumn::bytes).sum();
    }
}
