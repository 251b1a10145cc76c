package org.sal.mapreduce;

import java.io.BufferedInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.sal.api.Aggregate;
import org.sal.api.Codecs;
import org.sal.api.MapReduce;
import org.sal.storage.memory.SharedValues;

/** One mapper's input to a {@link MapReduce}: batches, or lists of aggregates. */
sealed interface Parts extends Serializable {
    /** Takes a part, and its bytes in the file. */
    interface Visitor {
        void accept(Object part, long bytes) throws IOException, InterruptedException;
    }

    void forEach(FileSystem files, Visitor visitor) throws IOException, InterruptedException;

    /** Batches that lie in temporary files. */
    record OfEvents(List<Placed> batches) implements Parts {
        @Override
        public void forEach(FileSystem files, Visitor visitor) throws IOException, InterruptedException {
            SharedValues values = new SharedValues();
            for (Placed batch : batches) {
                visitor.accept(PlacedBatch.of(batch, files, values), batch.bytes());
            }
        }
    }

    /** Aggregates that follow each other in a temporary file. */
    record OfAggregates(String file, long offset, int count, List<String> fields) implements Parts {
        private static final int PART = 4096;

        static void write(Aggregate aggregate, DataOutput out) throws IOException {
            Codecs.KEY.write(aggregate.key(), out);
            out.writeLong(aggregate.first());
            out.writeLong(aggregate.last());
            out.writeLong(aggregate.count());
        }

        @Override
        public void forEach(FileSystem files, Visitor visitor) throws IOException, InterruptedException {
            try (FSDataInputStream stream = files.open(new Path(file))) {
                stream.seek(offset);
                DataInput in = new DataInputStream(new BufferedInputStream(stream));
                for (int left = count; left > 0; left -= PART) {
                    long start = stream.getPos();
                    List<Aggregate> part = new ArrayList<>();
                    while (part.size() < Math.min(PART, left)) {
                        part.add(new Aggregate(
                                fields, Codecs.KEY.read(in), in.readLong(), in.readLong(), in.readLong()));
                    }
                    visitor.accept(part, stream.getPos() - start);
                }
            }
        }
    }
}
