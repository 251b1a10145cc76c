package org.sal.modules.hmm;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.sal.api.Aggregate;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.MapReduce;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.network.StepGraph;

/**
 * Turns aggregates into sequences of observations in time order: one for each outside source, and one for the inside.
 *
 * @param published whether to make the published model's single sequence instead, which has every alert
 */
record Sequences(StepGraph graph, Environment environment, boolean published)
        implements MapReduce<List<Aggregate>, String, List<Observation>, Sequences.Sequence> {
    static final String INSIDE = "";

    private static final Codec<List<Observation>> OBSERVATIONS = Codecs.listOf(Observation.CODEC);

    record Sequence(String source, List<Observation> observations) {}

    @Override
    public void map(List<Aggregate> aggregates, BiConsumer<String, List<Observation>> emit) {
        for (Aggregate aggregate : aggregates) {
            Observation observation =
                    Alert.isAlert(aggregate) ? Observation.of(Alert.of(aggregate), graph, environment) : null;
            if (observation != null && (published || observation.kind() != Observation.Kind.OTHER)) {
                emit.accept(
                        published ? INSIDE : outsideSource(observation.alert()), new ArrayList<>(List.of(observation)));
            }
        }
    }

    private String outsideSource(Alert alert) {
        String source = alert.source();
        boolean outside = source != null
                && environment.host(source).isEmpty()
                && graph.stepsOn(source).isEmpty()
                && environment.networkOf(source).equals(environment.entry());
        return outside ? requireNonNull(source) : INSIDE;
    }

    @Override
    public List<Observation> combine(List<Observation> first, List<Observation> second) {
        first.addAll(second);
        return first;
    }

    @Override
    public void reduce(String source, List<Observation> observations, Consumer<Sequence> emit) {
        observations.sort(Comparator.comparingLong(Observation::time)
                .thenComparing(observation -> observation.alert().aggregate().key()));
        emit.accept(new Sequence(source, observations));
    }

    @Override
    public Codec<String> keyCodec() {
        return Codecs.TEXT;
    }

    @Override
    public Codec<List<Observation>> valueCodec() {
        return OBSERVATIONS;
    }

    @Override
    public Codec<Sequence> resultCodec() {
        return Codec.of(
                (sequence, out) -> {
                    Codecs.TEXT.write(sequence.source, out);
                    OBSERVATIONS.write(sequence.observations, out);
                },
                in -> new Sequence(Codecs.TEXT.read(in), OBSERVATIONS.read(in)));
    }
}
