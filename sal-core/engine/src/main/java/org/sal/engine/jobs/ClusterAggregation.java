package org.sal.engine.jobs;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.sal.api.Aggregate;
import org.sal.api.Batch;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Grouping;
import org.sal.api.Key;
import org.sal.api.MapReduce;

/** {@link Aggregation} as a cluster runs it. Runs are merged whenever they are sent, so a flood travels as one run. */
record ClusterAggregation(Grouping grouping) implements MapReduce<Batch, Key, Run, Run> {
    @Override
    public void map(Batch batch, BiConsumer<Key, Run> emit) {
        PartialAggregates partial = new PartialAggregates(batch, grouping, value -> value);
        IntFunction<Aggregate> reader = partial.reader(grouping.fields());
        for (int run = 0; run < partial.size(); run++) {
            Aggregate found = reader.apply(run);
            emit.accept(found.key(), new Run(found.first(), found.last(), found.count(), null));
        }
    }

    @Override
    public Run combine(Run collected, Run added) {
        return added.followedBy(collected);
    }

    @Override
    public void reduce(Key key, Run chain, Consumer<Run> emit) {
        emit.accept(chain);
    }

    @Override
    public Codec<Key> keyCodec() {
        return Codecs.KEY;
    }

    @Override
    public Codec<Run> valueCodec() {
        return Codec.of((chain, out) -> Run.CHAIN.write(chain.merged(grouping.gap()), out), Run.CHAIN::read);
    }

    @Override
    public Codec<Run> resultCodec() {
        return valueCodec();
    }
}
