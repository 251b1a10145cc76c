package org.sal.mapreduce;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.sal.engine.store.BytesOut;
import org.sal.storage.memory.Segment;

/**
 * Where one batch's columns lie in a temporary file: its origins, and then a column for each field.
 *
 * @param lengths in bytes, of the origins and of each column
 * @param linesBefore in the batch's file, above the part that its mapper read
 * @param selections which rows count, each among those that the one before it left
 */
record Placed(
        String file,
        long offset,
        List<String> fields,
        List<Integer> lengths,
        int size,
        long firstTime,
        long lastTime,
        long linesBefore,
        List<BitSet> selections)
        implements Serializable {
    /** {@code file} is the name that the stream's file will have in the end. */
    static Placed write(Segment.Parts batch, FSDataOutputStream out, Path file) throws IOException {
        long offset = out.getPos();
        List<String> fields = List.copyOf(new TreeSet<>(batch.fields()));
        List<Integer> lengths = new ArrayList<>();
        BytesOut bytes = new BytesOut();
        for (int part = 0; part <= fields.size(); part++) {
            if (part == 0) {
                batch.origins().write(bytes);
            } else {
                batch.column(fields.get(part - 1)).write(bytes);
            }
            lengths.add(bytes.size());
            out.write(bytes.take());
        }
        return new Placed(
                file.toString(),
                offset,
                fields,
                List.copyOf(lengths),
                batch.size(),
                batch.firstTime(),
                batch.lastTime(),
                0,
                List.of());
    }

    long bytes() {
        return startOf(lengths.size()) - offset;
    }

    long startOf(int part) {
        return offset
                + lengths.stream().limit(part).mapToLong(Integer::longValue).sum();
    }

    Placed below(long lines, List<String> equalFields) {
        return new Placed(file, offset, equalFields, lengths, size, firstTime, lastTime, lines, selections);
    }

    Placed selecting(BitSet rows) {
        return new Placed(
                file,
                offset,
                fields,
                lengths,
                size,
                firstTime,
                lastTime,
                linesBefore,
                Stream.concat(selections.stream(), Stream.of(rows)).toList());
    }
}
