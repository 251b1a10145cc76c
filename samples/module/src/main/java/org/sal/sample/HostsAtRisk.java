package org.sal.sample;

import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.AnalysisModule;
import org.sal.api.Buffers;
import org.sal.api.Context;
import org.sal.api.Evidence;
import org.sal.api.Fields;
import org.sal.api.Finding;
import org.sal.api.Parameter;
import org.sal.api.Result;
import org.sal.api.Words;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;

/**
 * Finds the valuable hosts that incidents reach. The result of {@code incidents} and the environment come from the
 * information pool. A map-reduce step and a kernel of its own find each host's busiest hour of the day.
 */
public final class HostsAtRisk implements AnalysisModule {
    private static final String INCIDENTS = "incidents";
    private static final int MOST_REASONS = 5;
    private static final Parameter<Host.Worth> WORTH =
            Parameter.choice("value", Host.Worth.HIGH, "The least value of a host that is reported.");

    /** The alerts of one incident that have one host as their target. */
    private record Reach(Finding incident, List<Aggregate> alerts) {}

    @Override
    public String id() {
        return "hosts-at-risk";
    }

    @Override
    public String description() {
        return "Finds the valuable hosts that incidents reach.";
    }

    @Override
    public Reads reads() {
        return Reads.AGGREGATES;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(WORTH);
    }

    @Override
    public List<String> dependencies() {
        return List.of(INCIDENTS);
    }

    @Override
    public Optional<String> lacks(Environment environment) {
        return environment.hosts().isEmpty()
                ? Optional.of("a network description that gives hosts their value")
                : Optional.empty();
    }

    @Override
    public Result run(Context context) {
        Map<Host, List<Reach>> reaches = new HashMap<>();
        for (Finding incident : context.pool().result(INCIDENTS).findings()) {
            byTarget(incident, context.pool().environment())
                    .forEach((host, alerts) -> reaches.computeIfAbsent(host, first -> new ArrayList<>())
                            .add(new Reach(incident, alerts)));
        }
        List<Host> hosts = reaches.keySet().stream()
                .filter(host -> host.worth().compareTo(context.get(WORTH)) >= 0)
                .toList();
        Map<String, String> habits = busiestHours(context);
        return Result.of(hosts.stream()
                .map(host -> finding(host, reaches.getOrDefault(host, List.of()), habits.get(host.name())))
                .toList());
    }

    /** A sentence for each host that is a target. */
    private static Map<String, String> busiestHours(Context context) {
        List<DailyRhythm.OfHost> rhythms = context.compute()
                .overAggregates(
                        DailyRhythm.BURSTS, new DailyRhythm(context.pool().environment()));
        long[] minutes = rhythms.stream()
                .flatMap(rhythm -> rhythm.minutes().stream())
                .mapToLong(Long::longValue)
                .toArray();
        int[] starts = new int[rhythms.size()];
        long[] counts = new long[rhythms.size()];
        context.compute()
                .run(new BusiestHour(), rhythms.size(), Buffers.reading(minutes).writing(starts, counts));

        Map<String, String> sentences = new HashMap<>();
        for (int host = 0; host < rhythms.size(); host++) {
            sentences.put(
                    rhythms.get(host).name(),
                    "Its busiest hour of the day starts at " + LocalTime.MIN.plusMinutes(starts[host]) + " UTC, with "
                            + Words.count(counts[host], "event") + ".");
        }
        return sentences;
    }

    private static Map<Host, List<Aggregate>> byTarget(Finding incident, Environment environment) {
        Map<Host, List<Aggregate>> alerts = new HashMap<>();
        if (incident.evidence() instanceof Evidence.Selected evidence) {
            for (Aggregate alert : evidence.aggregates()) {
                Optional.ofNullable(alert.get(Fields.TARGET_ADDRESS))
                        .flatMap(address -> environment.host(address.text()))
                        .ifPresent(host -> alerts.computeIfAbsent(host, first -> new ArrayList<>())
                                .add(alert));
            }
        }
        return alerts;
    }

    /** The pool's findings are ranked, so the first incident is the worst. No event is in two, so the evidence cannot overlap. */
    private static Finding finding(Host host, List<Reach> reaches, @Nullable String habit) {
        return Finding.of(
                host.name() + " is reached by " + Words.count(reaches.size(), "incident"),
                reaches.get(0).incident().score(),
                reaches.stream().flatMap(reach -> reach.alerts().stream()).toList(),
                Stream.concat(
                                reaches.stream()
                                        .limit(MOST_REASONS)
                                        .map(reach -> reach.incident().title()),
                                Stream.ofNullable(habit))
                        .toList());
    }
}
