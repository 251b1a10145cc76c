package org.sal.storage.memory;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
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

    public Parts parts() {
        return parts;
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
        return decode(fields().contains(field) ? parts.column(field) : null, size(), values);
    }

    /** Null stands for a field that no row has. */
    public static Column decode(@Nullable EncodedColumn column, int rows, SharedValues values) {
        return new DecodedColumn(column == null ? EncodedColumn.ABSENT : column, rows, values);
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
