package org.sal.modules.prerequisites;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Codec;
import org.sal.api.Codecs;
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
record Preparations(Typing typing, Map<String, Long> lifetimes, Environment environment)
        implements MapReduce<List<Aggregate>, Key, Party, Preparation> {

    @Override
    public void map(List<Aggregate> aggregates, BiConsumer<Key, Party> emit) {
        // Keys last until all are reduced, so they share their values.
        Map<String, Value> values = new HashMap<>();
        Function<String, Value> shared = text -> values.computeIfAbsent(text, Value::of);
        for (Aggregate aggregate : aggregates) {
            AlertType type = typing.of(aggregate);
            if (type == null || (type.requires().isEmpty() && type.gives().isEmpty())) {
                continue;
            }
            Alert alert = Alert.of(aggregate);
            Value source = alert.source() == null ? null : shared.apply(host(alert.source()));
            // An exploit of what its target is known not to have achieves nothing.
            List<Fact> gives = Vulnerabilities.exposure(alert, environment) == Vulnerabilities.Exposure.NOT_VULNERABLE
                    ? List.of()
                    : type.gives();
            for (int i = 0; i < Math.max(1, alert.targets().size()); i++) {
                String name = alert.targets().isEmpty()
                        ? alert.targetName()
                        : alert.targets().get(i);
                Value target = name == null ? null : shared.apply(host(name));
                route(type.requires(), source, target, shared, fact -> emit.accept(fact, new Party(aggregate, false)));
                route(gives, source, target, shared, fact -> emit.accept(fact, new Party(aggregate, true)));
            }
        }
    }

    private String host(String addressOrName) {
        return Vulnerabilities.hostName(addressOrName, environment);
    }

    private static void route(
            List<Fact> facts,
            @Nullable Value source,
            @Nullable Value target,
            Function<String, Value> shared,
            Consumer<Key> emit) {
        for (Fact fact : facts) {
            @Nullable Value[] values = new Value[fact.arguments().size() + 1];
            values[0] = shared.apply(fact.predicate());
            boolean complete = true;
            for (int i = 1; i < values.length; i++) {
                values[i] = fact.arguments().get(i - 1).equals(Fact.SOURCE) ? source : target;
                complete &= values[i] != null;
            }
            if (complete) {
                emit.accept(new Key(values));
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
