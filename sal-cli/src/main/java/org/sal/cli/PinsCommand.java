package org.sal.cli;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sal.api.Origin;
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
        if (remove != null) {
            unpin(remove);
        }
        if (add != null && query != null) {
            List<Origin> origins;
            try (DurableStore store = data.read();
                    StoredEvents events = store.events()) {
                origins = Pins.originsOf(
                        new Query(query, ZoneOffset.UTC, Period.ALWAYS).select(events, Workers.onAllCores()));
            }
            pin(data, add, origins);
        }
        SortedMap<String, Integer> pins;
        try (DurableStore store = data.read()) {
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

    static void pin(DataArguments data, String name, List<Origin> origins) throws IOException {
        Optional<ServerClient> server = data.server();
        if (server.isPresent()) {
            server.get().callWithJson("POST", "pins", Map.of("name", name, "origins", origins));
        } else {
            try (DurableStore store = data.write()) {
                Pins.add(store, name, origins);
            }
        }
    }

    private void unpin(String name) {
        data.server()
                .ifPresentOrElse(
                        server -> server.call("DELETE", ServerClient.route("pins", "name", name), null), () -> {
                            try (DurableStore store = data.write()) {
                                Pins.remove(store, name);
                            }
                        });
    }
}
