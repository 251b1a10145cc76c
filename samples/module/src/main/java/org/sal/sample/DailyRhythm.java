package org.sal.sample;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.sal.api.Aggregate;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Fields;
import org.sal.api.Grouping;
import org.sal.api.MapReduce;
import org.sal.api.Times;
import org.sal.api.environment.Environment;

/** A map-reduce step: for each host, how many events are in the bursts that start in each minute of the day. */
record DailyRhythm(Environment environment)
        implements MapReduce<List<Aggregate>, String, List<Long>, DailyRhythm.OfHost> {
    static final Grouping BURSTS = new Grouping(List.of(Fields.TARGET_ADDRESS), Times.MINUTE);
    static final int MINUTES = 24 * 60;

    private static final Codec<List<Long>> COUNTS = Codecs.listOf(Codecs.LONG);

    record OfHost(String name, List<Long> minutes) {}

    @Override
    public void map(List<Aggregate> bursts, BiConsumer<String, List<Long>> emit) {
        Map<String, long[]> counts = new HashMap<>();
        for (Aggregate burst : bursts) {
            int minute = Math.floorMod(Math.floorDiv(burst.first(), Times.MINUTE), MINUTES);
            Optional.ofNullable(burst.get(Fields.TARGET_ADDRESS))
                    .flatMap(address -> environment.host(address.text()))
                    .ifPresent(host ->
                            counts.computeIfAbsent(host.name(), first -> new long[MINUTES])[minute] += burst.count());
        }
        counts.forEach((host, minutes) ->
                emit.accept(host, Arrays.stream(minutes).boxed().toList()));
    }

    @Override
    public List<Long> combine(List<Long> first, List<Long> second) {
        return IntStream.range(0, MINUTES)
                .mapToObj(minute -> first.get(minute) + second.get(minute))
                .toList();
    }

    @Override
    public void reduce(String host, List<Long> minutes, Consumer<OfHost> emit) {
        emit.accept(new OfHost(host, minutes));
    }

    @Override
    public Codec<String> keyCodec() {
        return Codecs.TEXT;
    }

    @Override
    public Codec<List<Long>> valueCodec() {
        return COUNTS;
    }

    @Override
    public Codec<OfHost> resultCodec() {
        return Codec.of(
                (host, out) -> {
                    Codecs.TEXT.write(host.name, out);
                    COUNTS.write(host.minutes, out);
                },
                in -> new OfHost(Codecs.TEXT.read(in), COUNTS.read(in)));
    }
}
