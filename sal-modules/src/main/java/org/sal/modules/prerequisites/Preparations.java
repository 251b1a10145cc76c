package org.sal.modules.prerequisites;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Codec;
import org.sal.api.Codecs;
import org.sal.api.Compute;
import org.sal.api.Fields;
import org.sal.api.Key;
import org.sal.api.MapReduce;
import org.sal.api.Value;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Vulnerabilities;

/**
 * Routes alerts through the facts that they give and need, and links those that meet there in time.
 *
 * <p>A giver prepares for a taker if it starts before the taker's last alert, and the taker starts within the fact's
 * lifetime of the giver's last. That is an overlap of intervals, so one sweep per fact finds enough links to connect
 * all that the pairs would, and never more links than twice the alerts.
 */
record Preparations(Typing typing, Map<String, Long> lifetimes, Environment environment, Meetings meetings)
        implements MapReduce<List<Aggregate>, Key, Party, Preparation> {
    private static final int[] ADDRESSES = {Alert.placeOf(Fields.TARGET_ADDRESS), Alert.placeOf(Fields.SOURCE_ADDRESS)};

    /** Takes a fact whose hosts are all known. */
    interface FactSink {
        void accept(Fact fact, @Nullable String source, @Nullable String target, boolean gives);
    }

    static Preparations among(
            List<Aggregate> aggregates,
            Typing typing,
            Map<String, Long> lifetimes,
            Environment environment,
            Compute compute) {
        Preparations all = new Preparations(typing, lifetimes, environment, Meetings.ALL);
        return new Preparations(typing, lifetimes, environment, Meetings.of(aggregates, all, compute));
    }

    @Override
    public void map(List<Aggregate> aggregates, BiConsumer<Key, Party> emit) {
        // Keys last until all are reduced, so they share their values, and are then also compared faster.
        Map<String, Value> shared = new HashMap<>();
        for (Aggregate aggregate : aggregates) {
            forEachFact(aggregate, (fact, source, target, gives) -> {
                if (meetings.mayHappenAt(fact, source, target)) {
                    Value[] values = new Value[fact.arguments().size() + 1];
                    values[0] = shared.computeIfAbsent(fact.predicate(), Value::of);
                    for (int i = 1; i < values.length; i++) {
                        values[i] = valueOf(requireNonNull(fact.hostAt(i - 1, source, target)), aggregate, shared);
                    }
                    emit.accept(new Key(values), new Party(aggregate, gives));
                }
            });
        }
    }

    private static Value valueOf(String host, Aggregate alert, Map<String, Value> shared) {
        for (int field : ADDRESSES) {
            if (alert.key().get(field) instanceof Value.Text address
                    && address.text().equals(host)) {
                return address;
            }
        }
        return shared.computeIfAbsent(host, Value::of);
    }

    void forEachFact(Aggregate aggregate, FactSink sink) {
        AlertType type = typing.of(aggregate);
        if (type == null || (type.requires().isEmpty() && type.gives().isEmpty())) {
            return;
        }
        Alert alert = Alert.of(aggregate);
        String source = alert.source() == null ? null : host(alert.source());
        // An exploit of what its target is known not to have achieves nothing.
        boolean futile = Vulnerabilities.exposure(alert, environment) == Vulnerabilities.Exposure.NOT_VULNERABLE;
        for (int i = 0; i < Math.max(1, alert.targets().size()); i++) {
            String name = alert.targets().isEmpty()
                    ? alert.targetName()
                    : alert.targets().get(i);
            String target = name == null ? null : host(name);
            route(type.requires(), source, target, false, sink);
            if (!futile) {
                route(type.gives(), source, target, true, sink);
            }
        }
    }

    private String host(String addressOrName) {
        return Vulnerabilities.hostName(addressOrName, environment);
    }

    private static void route(
            List<Fact> facts, @Nullable String source, @Nullable String target, boolean gives, FactSink sink) {
        for (int next = 0; next < facts.size(); next++) {
            Fact fact = facts.get(next);
            boolean complete = true;
            for (int i = 0;
                    (source == null || target == null) && i < fact.arguments().size();
                    i++) {
                complete &= fact.hostAt(i, source, target) != null;
            }
            if (complete) {
                sink.accept(fact, source, target, gives);
            }
        }
    }

    @Override
    public Party combine(Party collected, Party added) {
        return added.followedBy(collected);
    }

    @Override
    public void reduce(Key fact, Party parties, Consumer<Preparation> emit) {
        if (parties.isAlone()) {
            return;
        }
        String predicate = requireNonNull(fact.get(0)).text();
        long lifetime = lifetimes.getOrDefault(predicate, KnowledgeBase.DEFAULT_LIFETIME);

        List<Aggregate> givers = new ArrayList<>();
        List<Aggregate> takers = new ArrayList<>();
        for (Party party : parties.inTimeOrder()) {
            Aggregate alert = party.alert;
            List<Aggregate> waiting = party.gives ? takers : givers;
            Aggregate longest = null;
            for (Aggregate other : waiting) {
                if (party.gives ? alert.first() < other.last() : alert.first() - other.last() < lifetime) {
                    longest = longest == null || other.last() >= longest.last() ? other : longest;
                    if (!other.equals(alert)) {
                        emit.accept(
                                party.gives
                                        ? new Preparation(alert, other, predicate)
                                        : new Preparation(other, alert, predicate));
                    }
                }
            }
            // They are all connected now, and whatever else meets one of them meets the one that lasts longest.
            waiting.clear();
            if (longest != null) {
                waiting.add(longest);
            }
            (party.gives ? givers : takers).add(alert);
        }
    }

    @Override
    public Codec<Key> keyCodec() {
        return Codecs.KEY;
    }

    @Override
    public Codec<Party> valueCodec() {
        return Party.CHAIN;
    }

    @Override
    public Codec<Preparation> resultCodec() {
        return Preparation.CODEC;
    }
}
