package org.sal.cli;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.engine.Workers;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.Pins;
import org.sal.engine.store.StoredEvents;
import org.sal.storage.query.Period;
import org.sal.storage.query.Query;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "pins",
        sortOptions = false,
        description = "Lists, adds or removes pins: sets of events that never expire.")
final class PinsCommand implements Callable<Integer> {
    @Mixin
    DataArguments data = new DataArguments();

    @Option(
            names = "--add",
            paramLabel = "NAME",
            description = "Pin the events that match --query now. 'sal analyze --pin' pins evidence.")
    @Nullable
    String add;

    @Option(
            names = "--query",
            paramLabel = "Q",
            description = "The events to pin; its times are in UTC unless they name a zone.")
    @Nullable
    String query;

    @Option(names = "--remove", paramLabel = "NAME", description = "Let this pin's events expire.")
    @Nullable
    String remove;

    @Override
    public Integer call() throws IOException {
        if ((add == null) != (query == null)) {
            throw new UsageException("--add and --query go together.");
        }
        SortedMap<String, Integer> pins;
        try (DurableStore store = add == null && remove == null ? data.read() : data.write()) {
            if (remove != null) {
                Pins.remove(store, remove);
            }
            if (add != null && query != null) {
                try (StoredEvents events = store.events()) {
                    Pins.add(
                            store,
                            add,
                            new Query(query, ZoneOffset.UTC, Period.ALWAYS)
                                    .select(events, Workers.onAllCores()).batches().stream()
                                            .flatMap(batch -> IntStream.range(0, batch.size())
                                                    .mapToObj(batch::origin))
                                            .toList());
                }
            }
            pins = Pins.sizes(store);
        }
        new Page(Terminal.output())
                .table(
                        List.of("events", "pin"),
                        1,
                        pins.entrySet().stream()
                                .map(pin -> List.of(Words.number(pin.getValue()), pin.getKey()))
                                .toList());
        return 0;
    }
}
