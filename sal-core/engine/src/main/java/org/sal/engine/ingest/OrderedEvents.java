package org.sal.engine.ingest;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.sal.api.Origin;
import org.sal.engine.store.Appender;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Event;

/** Hands events on as objects, in the input's order, however many threads parse them. */
public final class OrderedEvents implements Appender {
    private final Consumer<Event> consumer;
    private List<Event> chunk = new ArrayList<>();

    public OrderedEvents(Consumer<Event> consumer) {
        this.consumer = consumer;
    }

    @Override
    public void add(Draft draft, String source, long line, int position) {
        chunk.add(draft.toEvent(new Origin(source, line, position)));
    }

    @Override
    public Runnable endChunk() {
        List<Event> events = chunk;
        chunk = new ArrayList<>();
        return () -> events.forEach(consumer);
    }
}
