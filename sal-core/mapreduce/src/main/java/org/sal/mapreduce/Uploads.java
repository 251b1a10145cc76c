package org.sal.mapreduce;

import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.sal.api.Aggregate;
import org.sal.api.Batch;
import org.sal.engine.Workers;
import org.sal.engine.backends.Cluster;
import org.sal.engine.store.Appender;
import org.sal.formats.event.Draft;
import org.sal.formats.event.FieldNames;
import org.sal.storage.memory.RowCopier;
import org.sal.storage.memory.SealedRows;
import org.sal.storage.memory.Segment;
import org.sal.storage.memory.SegmentBuilder;
import org.sal.storage.query.SelectedRows;

/** Cuts a step's input into mappers' shares, and first writes to temporary files whatever does not lie there yet. */
final class Uploads {
    private static final int AGGREGATES_OF_A_MAPPER = 250_000;

    /** A step reads a few of a batch's columns, and those are a fifteenth of the text. */
    private static final int TEXT_FOR_A_BYTE_OF_COLUMNS = 4;

    private final Session session;
    private final IdentityHashMap<Batch, Placed> sentBatches = new IdentityHashMap<>();
    private final IdentityHashMap<List<Aggregate>, List<Share>> sentAggregates = new IdentityHashMap<>();

    Uploads(Session session) {
        this.session = session;
    }

    List<Share> ofEvents(List<Batch> batches, Cluster.Watch watch) throws IOException {
        List<Placed> places = new ArrayList<>();
        Path file = session.newPath("events");
        try (FSDataOutputStream out = session.files.create(file)) {
            for (Batch batch : batches) {
                watch.progress(0, 0);
                if (batch.size() > 0) {
                    places.add(place(batch, out, file));
                }
            }
        }
        long share = session.shareOf(TEXT_FOR_A_BYTE_OF_COLUMNS
                        * places.stream().mapToLong(Placed::bytes).sum())
                / TEXT_FOR_A_BYTE_OF_COLUMNS;
        List<Share> shares = new ArrayList<>();
        for (int next = 0; next < places.size(); ) {
            Placed first = places.get(next);
            List<Placed> taken = new ArrayList<>();
            long bytes = 0;
            for (; next < places.size() && bytes <= share; next++) {
                taken.add(places.get(next));
                bytes += places.get(next).bytes();
            }
            shares.add(new Share(
                    new Parts.OfEvents(taken), bytes, session.hostsOf(new Path(first.file()), first.offset())));
        }
        return shares;
    }

    private Placed place(Batch batch, FSDataOutputStream out, Path file) throws IOException {
        if (batch instanceof PlacedBatch placed) {
            return placed.place;
        }
        if (batch instanceof SelectedRows rows) {
            return place(rows.whole(), out, file).selecting(rows.selected());
        }
        Placed known = sentBatches.get(batch);
        if (known == null) {
            known = Placed.write(batch instanceof Segment segment ? segment.parts() : sealed(batch), out, file);
            sentBatches.put(batch, known);
        }
        return known;
    }

    private static Segment.Parts sealed(Batch batch) {
        List<SealedRows> sealed = new ArrayList<>();
        Appender head = new SegmentBuilder(batch.size(), sealed::add);
        RowCopier copier = new RowCopier(batch, new Draft(new FieldNames()));
        IntStream.range(0, batch.size()).forEach(row -> copier.copy(row, head));
        return sealed.get(0);
    }

    List<Share> ofAggregates(List<Aggregate> aggregates, Cluster.Watch watch) throws IOException {
        List<Share> shares = sentAggregates.get(aggregates);
        if (shares == null) {
            shares = new ArrayList<>();
            Path file = session.newPath("aggregates");
            try (FSDataOutputStream out = session.files.create(file)) {
                DataOutputBuffer bytes = new DataOutputBuffer();
                for (List<Aggregate> part : Workers.parts(aggregates, AGGREGATES_OF_A_MAPPER)) {
                    watch.progress(0, 0);
                    long start = out.getPos();
                    for (Aggregate aggregate : part) {
                        Parts.OfAggregates.write(aggregate, bytes.reset());
                        bytes.writeTo(out);
                    }
                    Parts content = new Parts.OfAggregates(
                            file.toString(), start, part.size(), part.get(0).fields());
                    shares.add(new Share(content, out.getPos() - start, List.of()));
                }
            }
            sentAggregates.put(aggregates, shares);
        }
        return shares;
    }
}
