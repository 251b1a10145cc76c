package org.sal.mapreduce;

import java.lang.ref.SoftReference;
import java.util.BitSet;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Origin;
import org.sal.engine.store.BytesIn;
import org.sal.storage.memory.EncodedColumn;
import org.sal.storage.memory.Origins;
import org.sal.storage.memory.Segment;
import org.sal.storage.memory.SharedValues;
import org.sal.storage.query.SelectedRows;

/** A batch that fetches a column from its temporary file each time that it is asked for one. */
final class PlacedBatch implements Batch {
    final Placed place;
    private final FileSystem files;
    private final SharedValues values;
    private volatile SoftReference<@Nullable Origins> origins = new SoftReference<>(null);

    private PlacedBatch(Placed place, FileSystem files, SharedValues values) {
        this.place = place;
        this.files = files;
        this.values = values;
    }

    static Batch of(Placed place, FileSystem files, SharedValues values) {
        Batch batch = new PlacedBatch(place, files, values);
        for (BitSet rows : place.selections()) {
            batch = new SelectedRows(batch, rows);
        }
        return batch;
    }

    @Override
    public int size() {
        return place.size();
    }

    @Override
    public Set<String> fields() {
        return Set.copyOf(place.fields());
    }

    @Override
    public Column column(String field) {
        int index = Collections.binarySearch(place.fields(), field);
        return Segment.decode(index < 0 ? null : EncodedColumn.read(fetch(index + 1)), size(), values);
    }

    @Override
    public Origin origin(int row) {
        Origins known = origins.get();
        if (known == null) {
            known = Origins.read(fetch(0));
            origins = new SoftReference<>(known);
        }
        Origin origin = known.of(Objects.checkIndex(row, size()));
        return new Origin(origin.source(), place.linesBefore() + origin.line(), origin.position());
    }

    private BytesIn fetch(int part) {
        return HadoopCalls.attempt("read the temporary file " + place.file(), () -> {
            byte[] bytes = new byte[place.lengths().get(part)];
            try (FSDataInputStream in = files.open(new Path(place.file()))) {
                in.seek(place.startOf(part));
                in.readFully(bytes);
            }
            return new BytesIn(bytes);
        });
    }

    @Override
    public long firstTime() {
        return place.firstTime();
    }

    @Override
    public long lastTime() {
        return place.lastTime();
    }
}
