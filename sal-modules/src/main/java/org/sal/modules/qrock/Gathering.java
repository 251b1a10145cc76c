package org.sal.modules.qrock;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sal.api.Batch;
import org.sal.api.Codec;
import org.sal.api.Compute;
import org.sal.api.MapReduce;
import org.sal.modules.common.clusters.Components;
import org.sal.modules.common.clusters.Table;

/** Gathers each part's events as {@link Clustering} does, and leaves their comparison to a device. */
record Gathering(Clustering clustering) implements MapReduce<Batch, Part, List<Table>, Gathering.Events> {
    /** In time order. */
    record Events(Part part, Table table) {}

    static List<Piece> pieces(Clustering clustering, Compute compute) {
        Map<Boolean, List<Events>> byTimelessness = compute.overEvents(new Gathering(clustering)).stream()
                .collect(Collectors.partitioningBy(events -> events.part.slice() == Part.TIMELESS));
        List<Events> parts = requireNonNull(byTimelessness.get(false));
        List<Components> components =
                Components.of(parts.stream().map(Events::table).toList(), clustering.likeness(), compute);
        List<Piece> pieces = new ArrayList<>();
        compute.each(IntStream.range(0, parts.size()).boxed().toList(), index -> {
                    List<Piece> ofPart = new ArrayList<>();
                    clustering.cut(parts.get(index).part, parts.get(index).table, components.get(index), ofPart::add);
                    return ofPart;
                })
                .forEach(pieces::addAll);
        requireNonNull(byTimelessness.get(true))
                .forEach(events -> pieces.add(new Piece(List.of(), List.of(), events.table.size())));
        return pieces;
    }

    @Override
    public void map(Batch batch, BiConsumer<Part, List<Table>> emit) {
        clustering.map(batch, emit);
    }

    @Override
    public List<Table> combine(List<Table> first, List<Table> second) {
        return clustering.combine(first, second);
    }

    @Override
    public void reduce(Part part, List<Table> tables, Consumer<Events> emit) {
        Table joined = Table.joined(tables);
        emit.accept(new Events(part, joined.select(joined.timeOrder())));
    }

    @Override
    public Codec<Part> keyCodec() {
        return clustering.keyCodec();
    }

    @Override
    public Codec<List<Table>> valueCodec() {
        return clustering.valueCodec();
    }

    @Override
    public Codec<Events> resultCodec() {
        return Codec.of(
                (events, out) -> {
                    Part.CODEC.write(events.part, out);
                    Table.CODEC.write(events.table, out);
                },
                in -> new Events(Part.CODEC.read(in), Table.CODEC.read(in)));
    }
}
