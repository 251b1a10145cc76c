package org.sal.engine.imports;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.sal.engine.store.BytesIn;
import org.sal.engine.store.BytesOut;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.Transaction;
import org.sal.formats.event.Draft;
import org.sal.formats.product.Mapper;

/**
 * Which records of Windows logs the imports have stored. A log overwrites its oldest records, so two copies may share many
 * and yet begin differently.
 *
 * <p>A record is known by its computer, channel and id. Ids start again when a machine is restored or set up anew, so a run
 * of ids also has a range of times, and a record outside that is another one.
 */
final class WindowsRecords {
    private static final String PREFIX = "records/";
    private static final int MOST_RUNS = 100_000;

    private record Run(long last, long earliest, long latest) {}

    private final DurableStore store;

    /** For each log and each import, the runs by their first ids. */
    private final Map<String, Map<String, NavigableMap<Long, Run>>> logs = new HashMap<>();

    private final Map<String, Integer> runsOfImports = new HashMap<>();
    private boolean loaded;

    WindowsRecords(DurableStore store) {
        this.store = store;
    }

    static String keyOf(String importName) {
        return PREFIX + importName;
    }

    private void load() {
        if (loaded) {
            return;
        }
        loaded = true;
        store.marks(PREFIX).forEach((key, mark) -> {
            String name = key.substring(PREFIX.length());
            for (BytesIn in = new BytesIn(mark); in.hasMore(); ) {
                NavigableMap<Long, Run> runs = runs(in.getText(), name);
                for (int left = in.getInt(); left > 0; left--) {
                    runs.put(in.getLong(), new Run(in.getLong(), in.getLong(), in.getLong()));
                }
                runsOfImports.merge(name, runs.size(), Integer::sum);
            }
        });
    }

    private NavigableMap<Long, Run> runs(String log, String importName) {
        return logs.computeIfAbsent(log, unseen -> new HashMap<>())
                .computeIfAbsent(importName, unseen -> new TreeMap<>());
    }

    synchronized void forget(String importName) {
        load();
        logs.values().forEach(imports -> imports.remove(importName));
        runsOfImports.remove(importName);
    }

    /** Books the record to an import, unless another has it. */
    synchronized boolean claim(String importName, Draft record) {
        load();
        long id = Mapper.whole(record.given("EventRecordID"));
        if (id <= 0 || !record.time().isPresent()) {
            return true;
        }
        long time = record.time().number();
        String log =
                record.given("Computer").text() + "\n" + record.given("Channel").text();
        for (Map.Entry<String, NavigableMap<Long, Run>> other :
                logs.getOrDefault(log, Map.of()).entrySet()) {
            Map.Entry<Long, Run> run =
                    other.getKey().equals(importName) ? null : other.getValue().floorEntry(id);
            if (run != null
                    && id <= run.getValue().last
                    && time >= run.getValue().earliest
                    && time <= run.getValue().latest) {
                return false;
            }
        }
        if (runsOfImports.getOrDefault(importName, 0) < MOST_RUNS) {
            NavigableMap<Long, Run> runs = runs(log, importName);
            int before = runs.size();
            add(runs, id, time);
            runsOfImports.merge(importName, runs.size() - before, Integer::sum);
        }
        return true;
    }

    private static void add(NavigableMap<Long, Run> runs, long id, long time) {
        Map.Entry<Long, Run> below = runs.floorEntry(id);
        if (below != null && below.getValue().last >= id) {
            return;
        }
        boolean continues = below != null && below.getValue().last == id - 1;
        Run run = joined(new Run(id, time, time), runs.remove(id + 1));
        runs.put(
                continues ? requireNonNull(below).getKey() : id,
                continues ? joined(run, requireNonNull(below).getValue()) : run);
    }

    private static Run joined(Run a, @Nullable Run b) {
        return b == null
                ? a
                : new Run(Math.max(a.last, b.last), Math.min(a.earliest, b.earliest), Math.max(a.latest, b.latest));
    }

    synchronized void remember(String importName, Transaction transaction) {
        load();
        BytesOut out = new BytesOut();
        logs.forEach((log, imports) -> {
            NavigableMap<Long, Run> runs = imports.get(importName);
            if (runs != null) {
                out.putText(log);
                out.putInt(runs.size());
                runs.forEach((first, run) ->
                        LongStream.of(first, run.last, run.earliest, run.latest).forEach(out::putLong));
            }
        });
        transaction.mark(keyOf(importName), runsOfImports.containsKey(importName) ? out.take() : null);
    }
}
