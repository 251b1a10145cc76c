package org.sal.storage.memory;

import java.util.Objects;
import java.util.Set;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Origin;

/** Some events, sealed: it never changes, so any number of threads read it without locks. */
public final class Segment implements Batch {
    private final Parts parts;
    private final SharedValues values;

    /** What a segment consists of, wherever that lies. */
    public interface Parts {
        int size();

        long firstTime();

        long lastTime();

        Set<String> fields();

        /** For one of the {@link #fields}. */
        EncodedColumn column(String field);

        Origins origins();
    }

    public Segment(Parts parts, SharedValues values) {
        this.parts = parts;
        this.values = values;
    }

    @Override
    public int size() {
        return parts.size();
    }

    @Override
    public Set<String> fields() {
        return parts.fields();
    }

    @Override
    public Column column(String field) {
        return new DecodedColumn(fields().contains(field) ? parts.column(field) : EncodedColumn.ABSENT, size(), values);
    }

    @Override
    public Origin origin(int row) {
        return parts.origins().of(Objects.checkIndex(row, size()));
    }

    @Override
    public long firstTime() {
        return parts.firstTime();
    }

    @Override
    public long lastTime() {
        return parts.lastTime();
    }
}
