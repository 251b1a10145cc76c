package org.sal.storage.memory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Fields;
import org.sal.api.Origin;
import org.sal.api.Snapshot;
import org.sal.engine.store.Appender;
import org.sal.formats.event.Cell;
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
            Map<Cell, Column> columns = new LinkedHashMap<>();
            batch.fields()
                    .forEach(field -> columns.put(
                            Fields.STANDARD.contains(field) ? draft.standard(field) : draft.given(field),
                            batch.column(field)));
            List<Integer> rows =
                    IntStream.range(0, batch.size()).boxed().collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(rows, random);
            for (int row : rows) {
                draft.clear();
                columns.forEach(
                        (cell, column) -> Optional.ofNullable(column.at(row)).ifPresent(cell::set));
                Origin origin = batch.origin(row);
                heads.get(random.nextInt(HEADS)).add(draft, origin.source(), origin.line(), origin.position());
            }
            heads.forEach(head -> head.endChunk().run());
        }
        heads.forEach(Appender::finish);
        return store.snapshot();
    }
}
