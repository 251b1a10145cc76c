package org.sal.benchmarks;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.sal.api.Snapshot;
import org.sal.engine.Workers;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.FolderOptions;
import org.sal.storage.query.Groups;
import org.sal.storage.query.Period;
import org.sal.storage.query.Query;

/** Times questions to a data folder within one process, for measure_store.py. Each is a query, or "by FIELD". */
public final class QueryTimes {
    private static final long WARM_UP_NANOS = 3_000_000_000L;
    private static final int RUNS = 21;

    private QueryTimes() {}

    public static void main(String[] arguments) {
        long start = System.nanoTime();
        Workers workers = Workers.onAllCores();
        try (DataFolder folder = DataFolder.read(DataFolder.diskOf(Path.of(arguments[0])), FolderOptions.usual())) {
            Snapshot events = folder.events();
            System.out.println(events.size() + " " + (System.nanoTime() - start) / 1e6);
            for (String question : Arrays.asList(arguments).subList(1, arguments.length)) {
                time(() -> question.startsWith("by ")
                        ? Groups.of(events, List.of(question.substring(3)), 10, workers).largest().stream()
                                .mapToLong(Groups.Group::events)
                                .sum()
                        : new Query(question, ZoneOffset.UTC, Period.ALWAYS)
                                .select(events, workers)
                                .size());
            }
        }
    }

    private static void time(LongSupplier question) {
        double[] millis = new double[RUNS];
        long answer = 0;
        // Until the compiler has given its core back.
        for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
            answer = question.getAsLong();
        }
        for (int run = 0; run < millis.length; run++) {
            long start = System.nanoTime();
            answer = question.getAsLong();
            millis[run] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        System.out.println(answer + " " + millis[RUNS / 2]);
    }
}
