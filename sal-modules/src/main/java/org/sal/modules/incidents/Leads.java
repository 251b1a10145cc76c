package org.sal.modules.incidents;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Evidence;
import org.sal.api.Finding;
import org.sal.api.Pool;
import org.sal.api.Result;
import org.sal.api.Value;
import org.sal.modules.attackgraph.AttackGraphModule;
import org.sal.modules.common.Alerts;
import org.sal.modules.hmm.HmmModule;
import org.sal.modules.prerequisites.PrerequisitesModule;
import org.sal.modules.statistics.StatisticsModule;

/** What the other modules found, by the alerts that they found it in. */
final class Leads {
    static final List<String> MODULES =
            List.of(PrerequisitesModule.ID, AttackGraphModule.ID, HmmModule.ID, StatisticsModule.ID);

    /** A scan followed by an attempt scores 3, and happens at every border all day. */
    private static final double LEAST_SCENARIO_SCORE = 4;

    private static final Set<Finding.Detail> TELLING_STATISTICS =
            Set.of(new Finding.Single(Value.of("burst")), new Finding.Single(Value.of("beacon")));

    private final Map<Aggregate, List<Lead>> ofAggregate = new HashMap<>();
    private final Weighing weighing;
    private final List<List<Lead>> ofAlert;

    Leads(Pool pool, Weighing weighing) {
        this.weighing = weighing;
        Alerts alerts = weighing.alerts();
        weighing.clues().forEach(clue -> ofAggregate.put(alerts.aggregate(clue), List.of()));
        add(
                pool.result(AttackGraphModule.ID),
                finding -> Lead.observedSteps(finding) > 1 ? Lead.Kind.CHAIN : Lead.Kind.EXPOSED_HOST);
        add(pool.result(HmmModule.ID), finding -> Lead.observedSteps(finding) > 1 ? Lead.Kind.PATH : null);
        add(
                pool.result(PrerequisitesModule.ID),
                finding -> finding.score() >= LEAST_SCENARIO_SCORE ? Lead.Kind.SCENARIO : null);
        add(
                pool.result(StatisticsModule.ID),
                finding -> finding.details().values().stream().anyMatch(TELLING_STATISTICS::contains)
                        ? Lead.Kind.STATISTIC
                        : null);
        ofAlert = IntStream.range(0, alerts.size())
                .mapToObj(alert -> weighing.isNoise(alert)
                        ? List.<Lead>of()
                        : ofAggregate.getOrDefault(alerts.aggregate(alert), List.of()))
                .toList();
        ofAggregate.clear();
    }

    private void add(Result result, Function<Finding, Lead.@Nullable Kind> kindOf) {
        for (int rank = 0; rank < result.findings().size(); rank++) {
            Finding finding = result.findings().get(rank);
            Lead.Kind kind = kindOf.apply(finding);
            if (kind != null && finding.evidence() instanceof Evidence.Selected evidence) {
                Lead lead = new Lead(kind, finding, rank);
                List<Lead> alone = List.of(lead);
                evidence.aggregates()
                        .forEach(alert -> ofAggregate.computeIfPresent(alert, (same, known) -> both(known, alone)));
            }
        }
    }

    private static List<Lead> both(List<Lead> some, List<Lead> more) {
        return some.isEmpty()
                ? more
                : List.copyOf(Stream.concat(some.stream(), more.stream()).toList());
    }

    /** By the alert's place. */
    List<Lead> of(int alert) {
        return ofAlert.get(alert);
    }

    boolean has(int alert, Lead.Kind kind) {
        for (Lead lead : of(alert)) {
            if (lead.kind == kind) {
                return true;
            }
        }
        return false;
    }

    /**
     * The leads that describe an incident: the best of each kind, and only one path. A path must share two hosts with
     * it, and a scenario two signatures.
     */
    List<Lead> describing(int[] clues) {
        Map<Lead, Set<String>> shared = new HashMap<>();
        for (int clue : clues) {
            Sighting sighting = weighing.sighting(clue);
            for (Lead lead : of(clue)) {
                if (lead.kind != Lead.Kind.SCENARIO || !weighing.isEveryday(clue)) {
                    shared.computeIfAbsent(lead, unseen -> new HashSet<>())
                            .add(lead.kind == Lead.Kind.SCENARIO ? sighting.signature.text : sighting.host);
                }
            }
        }
        if (shared.isEmpty()) {
            return List.of();
        }
        Map<Lead.Kind, Lead> best = new EnumMap<>(Lead.Kind.class);
        shared.forEach((lead, things) -> {
            if (things.size() > 1 || lead.kind == Lead.Kind.STATISTIC || lead.kind == Lead.Kind.EXPOSED_HOST) {
                best.merge(lead.kind, lead, (a, b) -> a.rank < b.rank ? a : b);
            }
        });
        if (best.containsKey(Lead.Kind.CHAIN)) {
            best.remove(Lead.Kind.PATH);
        }
        if (best.containsKey(Lead.Kind.CHAIN) || best.containsKey(Lead.Kind.PATH)) {
            best.remove(Lead.Kind.EXPOSED_HOST);
        }
        return List.copyOf(best.values());
    }
}
