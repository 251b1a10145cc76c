package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sal.api.Batch;
import org.sal.api.Column;
import org.sal.api.Origin;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.ingest.EnvironmentFiles;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.jobs.AggregateCache;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.Job;
import org.sal.engine.jobs.JobPlan;

class AggregateCacheTest {
    private static final long AMPLE = 1 << 24;

    /** Notes whether a job looked into its columns. All are equal, so only their identity can tell them apart. */
    private static final class Watched implements Batch {
        private final Batch batch;
        volatile boolean read;

        Watched(Batch batch) {
            this.batch = batch;
        }

        @Override
        public Column column(String field) {
            read = true;
            return batch.column(field);
        }

        @Override
        public int size() {
            return batch.size();
        }

        @Override
        public Set<String> fields() {
            return batch.fields();
        }

        @Override
        public Origin origin(int row) {
            return batch.origin(row);
        }

        @Override
        public long firstTime() {
            return batch.firstTime();
        }

        @Override
        public long lastTime() {
            return batch.lastTime();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Watched;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    private static List<Watched> batches(Random random) {
        List<String> hosts = List.of("", "10.0.0.1", "10.0.0.2", "203.0.113.9");
        String rows = Stream.generate(() -> (random.nextInt(20) == 0 ? "" : 1_773_000_000 + random.nextInt(3000)) + ","
                        + (random.nextBoolean() ? "Port scan" : "SQL injection") + "," + hosts.get(random.nextInt(4))
                        + "," + hosts.get(random.nextInt(4)) + "\n")
                .limit(200)
                .collect(Collectors.joining());
        Lab lab = new Lab(
                "creation_time,classification_text,source_address,target_address\n" + rows, random.nextInt(5, 25), 1);
        return lab.store.snapshot().batches().stream().map(Watched::new).toList();
    }

    private static List<String> answers(List<Watched> batches, String gap, AggregateCache cache, String... modules) {
        JobPlan plan = new JobPlan(
                Lab.BUILT_IN,
                List.of(modules),
                Map.of("aggregate.gap", gap),
                Backend.CPU,
                EnvironmentFiles.environment(List.of(), warning -> {}),
                Inputs::resources);
        return new Job(plan, () -> List.copyOf(batches), new Workers(2), Progress.NONE, cache)
                .run().stream().map(run -> run.digest() + run.result().notes()).toList();
    }

    private static List<Watched> readBy(List<Watched> batches, AggregateCache cache) {
        batches.forEach(batch -> batch.read = false);
        answers(batches, "60s", cache, "aggregate");
        return batches.stream().filter(batch -> batch.read).toList();
    }

    @Property(seed = "1", tries = 15)
    void resultsAreThoseWithoutACacheAsBatchesComeAndGo(@ForAll Random random) {
        List<Watched> all = batches(random);
        long budget = random.nextBoolean() ? AMPLE : random.nextInt(30_000);
        AggregateCache cache = new AggregateCache(budget);
        for (int end = 1; end <= all.size(); end += random.nextInt(1, all.size() / 2)) {
            List<Watched> now = all.subList(random.nextInt(Math.min(end, 3)), end);
            String gap = List.of("20s", "5m", "none").get(random.nextInt(3));
            assertThat(answers(now, gap, cache, "aggregate", "incidents"))
                    .isEqualTo(answers(now, gap, new AggregateCache(0), "aggregate", "incidents"));
            assertThat(cache.bytes()).isBetween(0L, budget);
        }
    }

    @Test
    void onlyNewBatchesAreRead() {
        List<Watched> all = batches(new Random(1));
        AggregateCache cache = new AggregateCache(AMPLE);
        assertThat(readBy(all.subList(0, all.size() - 1), cache)).hasSize(all.size() - 1);
        assertThat(readBy(all, cache)).singleElement().isSameAs(all.get(all.size() - 1));
    }

    @Test
    void aBudgetThatIsTooSmallStillSavesItsShare() {
        List<Watched> all = batches(new Random(1));
        AggregateCache ample = new AggregateCache(AMPLE);
        readBy(all, ample);
        AggregateCache half = new AggregateCache(ample.bytes() / 2);
        readBy(all, half);
        assertThat(readBy(all, half)).hasSizeBetween(all.size() / 4, all.size() * 3 / 4);
    }

    @Test
    void whatBelongsToACollectedBatchIsDropped() throws InterruptedException {
        AggregateCache cache = new AggregateCache(AMPLE);
        List<Watched> all = new ArrayList<>(batches(new Random(1)));
        readBy(all, cache);
        assertThat(cache.bytes()).isPositive();
        all.clear();
        for (int tries = 0; tries < 200 && cache.bytes() > 0; tries++) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(cache.bytes()).isZero();
    }
}
