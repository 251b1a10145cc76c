package org.sal.engine.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Fields;
import org.sal.api.Key;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.formats.event.Event;

/**
 * An incident's alerts by source, target and signature, each with the query that selects it.
 *
 * <p>Their number is bounded: the lightest hosts and signatures are lumped together until few enough steps are left.
 */
final class Steps {
    private static final int MOST_HOSTS = 256;
    private static final int MOST_SIGNATURES = 128;
    private static final int MOST_STEPS = 3000;

    /** How many equal parts the timeline has. */
    private static final int SLOTS = 80;

    private record Who(@Nullable Party source, @Nullable Party target, Party signature) {}

    private record Step(int place, Tally tally, BitSet slots) {}

    private final JsonNode graph;
    private final Parties parties;
    private final Tally whole = new Tally();
    private final Map<Side, Party> lumps = new EnumMap<>(Side.class);
    private final Map<Party, Integer> hosts = new LinkedHashMap<>();
    private final Map<Party, Integer> signatures = new LinkedHashMap<>();
    private final Map<Who, Step> steps = new LinkedHashMap<>();

    /** The further fields in which an address is a target. A query for the first target would match those too. */
    private final Map<String, Set<String>> furtherFields = new HashMap<>();

    private final Set<Party> all = new LinkedHashSet<>();

    Steps(JsonNode graph, List<Aggregate> evidence) {
        this.graph = graph;
        parties = new Parties(graph);
        List<Aggregate> alerts = evidence.stream().allMatch(Steps::tellsParties) ? evidence : List.of();
        List<Who> exact = alerts.stream().map(this::note).toList();
        List<Party> ranked = all.stream()
                .sorted(Comparator.<Party, Boolean>comparing(party -> !party.isDrawn)
                        .thenComparing(party -> party.tally, Tally.WEIGHTIEST_FIRST))
                .toList();
        for (int divisor = 1; !group(alerts, exact, ranked, divisor); ) {
            divisor *= 2;
        }
    }

    private static boolean tellsParties(Aggregate aggregate) {
        return aggregate.fields().contains(Fields.SOURCE_NAME)
                && aggregate.fields().contains(Fields.TARGET_NAME);
    }

    private Who note(Aggregate aggregate) {
        Who who = who(aggregate);
        whole.add(aggregate);
        for (Party party : new Party[] {who.source, who.target, who.signature}) {
            if (party != null) {
                party.tally.add(aggregate);
                all.add(party);
            }
        }
        for (int place = 0; place < aggregate.key().size(); place++) {
            Value value = aggregate.key().get(place);
            String field = aggregate.fields().get(place);
            if (value != null && Fields.isFurtherTarget(field)) {
                furtherFields
                        .computeIfAbsent(value.text(), unseen -> new TreeSet<>())
                        .add(field);
            }
        }
        return who;
    }

    private Who who(Aggregate aggregate) {
        Party source = parties.of(aggregate, Side.SOURCE);
        Party target = parties.of(aggregate, Side.TARGET);
        return new Who(
                source,
                source == null && target == null ? parties.unknownHost : target,
                Objects.requireNonNullElse(parties.of(aggregate, Side.SIGNATURE), parties.unnamed));
    }

    /** Returns whether the steps are few enough. */
    private boolean group(List<Aggregate> alerts, List<Who> exact, List<Party> ranked, int divisor) {
        Stream.of(lumps, hosts, signatures, steps).forEach(Map::clear);
        for (Party party : ranked) {
            boolean isSignature = party.kind.equals("alert") && !party.isDrawn;
            Map<Party, Integer> kept = isSignature ? signatures : hosts;
            if (kept.size() < (isSignature ? MOST_SIGNATURES : MOST_HOSTS) / divisor || party.terms.isEmpty()) {
                kept.put(party, kept.size());
            }
        }
        for (int i = 0; i < alerts.size() && steps.size() <= MOST_STEPS; i++) {
            Aggregate alert = alerts.get(i);
            Step step = steps.computeIfAbsent(
                    lumped(exact.get(i)), unseen -> new Step(steps.size(), new Tally(), new BitSet()));
            step.tally.add(alert);
            if (whole.first != Times.NONE) {
                step.slots.set(slotOf(alert.first()), slotOf(alert.last()) + 1);
            }
        }
        return steps.size() <= MOST_STEPS;
    }

    private int slotOf(long time) {
        return (int) Math.min(SLOTS - 1, (double) (time - whole.first) / (whole.last - whole.first + 1) * SLOTS);
    }

    private Who lumped(Who who) {
        return new Who(
                who.source == null ? null : lumped(who.source, Side.SOURCE),
                who.target == null ? null : lumped(who.target, Side.TARGET),
                lumped(who.signature, Side.SIGNATURE));
    }

    private Party lumped(Party party, Side side) {
        return kept(side).containsKey(party)
                ? party
                : lumps.computeIfAbsent(
                        side,
                        unseen -> new Party(
                                Words.count(
                                        lumpedOn(side), "other " + side.name().toLowerCase(Locale.ROOT)),
                                "host",
                                false));
    }

    private Map<Party, Integer> kept(Side side) {
        return side == Side.SIGNATURE ? signatures : hosts;
    }

    private long lumpedOn(Side side) {
        return all.stream()
                .filter(party -> party.terms.containsKey(side) && !kept(side).containsKey(party))
                .count();
    }

    /** The place of an event's step in the JSON, or -1. */
    int placeOf(Event event) {
        Key key = new Key(event.fields().values().toArray(Value[]::new));
        Step step =
                steps.get(lumped(who(new Aggregate(List.copyOf(event.fields().keySet()), key, 0, 0, 1))));
        return step == null ? -1 : step.place;
    }

    void writeTo(ObjectNode json) {
        json.put("slots", SLOTS)
                .put("noSource", Side.SOURCE.absent())
                .put("noTarget", Conditions.all(Side.TARGET.absent(), Side.SOURCE.present()));
        Map<Party, Integer> hostPlaces = new LinkedHashMap<>();
        Map<Party, Integer> signaturePlaces = new LinkedHashMap<>();
        ArrayNode stepsJson = json.putArray("steps");
        steps.forEach((who, step) -> {
            ObjectNode item = stepsJson.addObject().put("signature", placeIn(signaturePlaces, who.signature));
            if (who.source != null) {
                item.put("source", placeIn(hostPlaces, who.source));
            }
            if (who.target != null) {
                item.put("target", placeIn(hostPlaces, who.target));
            }
            step.tally.writeTo(item);
            step.slots.stream().forEach(item.putArray("slots")::add);
        });
        ArrayNode unseen = json.putArray("unseen");
        for (JsonNode edge : graph.path("edges")) {
            if (Set.of("inferred", "likely next").contains(edge.path("label").asText())) {
                unseen.addObject()
                        .put("source", placeIn(hostPlaces, parties.ofNode(edge.path("from"))))
                        .put("target", placeIn(hostPlaces, parties.ofNode(edge.path("to"))))
                        .set("label", edge.path("label"));
            }
        }
        ArrayNode hostsJson = json.putArray("hosts");
        hostPlaces.keySet().forEach(host -> writeHost(host, hostsJson.addObject()));
        ArrayNode signaturesJson = json.putArray("signatures");
        signaturePlaces
                .keySet()
                .forEach(signature -> signaturesJson
                        .addObject()
                        .put("label", signature.label)
                        .put("query", conditionOf(signature, Side.SIGNATURE)));
    }

    private static int placeIn(Map<Party, Integer> places, Party party) {
        return places.computeIfAbsent(party, unseen -> places.size());
    }

    private void writeHost(Party host, ObjectNode json) {
        Optional<Side> lump = lumps.keySet().stream()
                .filter(side -> host.equals(lumps.get(side)))
                .findFirst();
        json.put("label", host.label)
                .put("kind", host.kind)
                .put("size", lump.map(this::lumpedOn).orElse(1L))
                .put("asSource", conditionOf(host, Side.SOURCE))
                .put("asTarget", conditionOf(host, Side.TARGET));
    }

    /** Null if the party is never on that side. */
    private @Nullable String conditionOf(Party party, Side side) {
        if (party.equals(lumps.get(side))) {
            return Conditions.except(
                    side.present(),
                    kept(side).keySet().stream()
                            .flatMap(kept -> termsOf(kept, side))
                            .toList());
        }
        if (party.equals(parties.unnamed)) {
            return side.absent();
        }
        if (party.equals(parties.unknownHost) && side == Side.TARGET) {
            return Conditions.all(Side.SOURCE.absent(), side.absent());
        }
        return party.terms.containsKey(side)
                ? Conditions.any(termsOf(party, side).toList())
                : null;
    }

    private Stream<String> termsOf(Party party, Side side) {
        return party.terms.getOrDefault(side, Set.of()).stream()
                .map(term -> Conditions.except(
                        side.is(term),
                        side != Side.TARGET
                                ? List.of()
                                : furtherFields.getOrDefault(term.text(), Set.of()).stream()
                                        .map(field -> Conditions.is(field, term.text()))
                                        .toList()))
                .distinct();
    }
}
