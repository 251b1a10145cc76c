package org.sal.storage.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Batch;
import org.sal.api.Snapshot;
import org.sal.engine.store.Appender;
import org.sal.formats.event.Draft;
import org.sal.formats.event.FieldNames;

/** Copies events in another order and into other batches, so that their rows and dictionary ids all change. */
public final class Shuffled {
    private static final int HEADS = 3;

    private Shuffled() {}

    public static Snapshot of(Snapshot events, long seed) {
        Random random = new Random(seed);
        MemoryStore store = new MemoryStore();
        List<Appender> heads = Stream.generate(store::appender).limit(HEADS).toList();
        Draft draft = new Draft(new FieldNames());
        List<Batch> batches = new ArrayList<>(events.batches());
        Collections.shuffle(batches, random);
        for (Batch batch : batches) {
            RowCopier copier = new RowCopier(batch, draft);
            List<Integer> rows =
                    IntStream.range(0, batch.size()).boxed().collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(rows, random);
            for (int row : rows) {
                copier.copy(row, heads.get(random.nextInt(HEADS)));
            }
            heads.forEach(head -> head.endChunk().run());
        }
        heads.forEach(Appender::finish);
        return store.snapshot();
    }
}
