package org.sal.modules.incidents;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sal.api.Times;
import org.sal.modules.common.Alert;
import org.sal.modules.common.UnionFind;

/**
 * Joins episodes into incidents, in one sweep through time that remembers the latest episode for each host, source and
 * signature.
 *
 * <p>Only notable episodes link. Were every alert allowed to, everyday ones would chain most of the data into one
 * incident.
 */
final class Linker {
    private static final long NOTABLE_POINTS = 3 * Clue.POINT / 2;

    /** Nearness in time alone links only while chance would bring that about for under one episode in this many. */
    private static final int COINCIDENCE_ODDS = 5;

    private static final int MOST_EPISODES_OF_A_SCENARIO = 12;

    private final Weighing weighing;
    private final List<Episode> episodes;
    private final Hosts hosts;
    private final History history;
    private final long gap;
    private final long window;
    private final UnionFind joined;
    private final Map<Link, Integer> latest = new HashMap<>();
    private final Map<Integer, List<Link>> linksOfEpisode = new HashMap<>();
    private final Map<Episode, Map<String, Long>> sourcesOf = new HashMap<>();

    Linker(Weighing weighing, Hosts hosts, History history, long gap, long window) {
        this.weighing = weighing;
        episodes = Episode.of(weighing, gap);
        this.hosts = hosts;
        this.history = history;
        this.gap = gap;
        this.window = window;
        joined = new UnionFind(episodes.size());
    }

    List<Incident> link(Leads leads) {
        int[] notable = IntStream.range(0, episodes.size())
                .filter(index -> weighing.pointsOf(episodes.get(index).clues()) >= NOTABLE_POINTS)
                .toArray();
        boolean quiet = (double) notable.length * gap * COINCIDENCE_ODDS < (double) history.hours() * Times.HOUR;
        for (int index : notable) {
            linkBack(index, quiet);
        }
        follow(leads, notable);
        return Stream.of(joined.sets()).map(this::incidentOf).toList();
    }

    private Incident incidentOf(int[] members) {
        if (members.length == 1) {
            return new Incident(episodes.get(members[0]).clues(), Set.of());
        }
        Set<Link> links = new HashSet<>();
        List<Episode> parts = new ArrayList<>(members.length);
        for (int member : members) {
            links.addAll(linksOfEpisode.getOrDefault(member, List.of()));
            parts.add(episodes.get(member));
        }
        return Incident.of(parts, Set.copyOf(links), weighing.alerts());
    }

    /** A chain joins all of its episodes. A scenario joins its notable ones, unless it sprawls through a hub. */
    private void follow(Leads leads, int[] notable) {
        Map<Lead, Set<Integer>> episodesOfLead = new LinkedHashMap<>();
        for (int index = 0; index < episodes.size(); index++) {
            for (int clue : episodes.get(index).clues()) {
                for (Lead lead : leads.of(weighing.alerts().aggregate(clue))) {
                    if (lead.kind == Lead.Kind.CHAIN
                            || (lead.kind == Lead.Kind.SCENARIO && Arrays.binarySearch(notable, index) >= 0)) {
                        episodesOfLead
                                .computeIfAbsent(lead, unseen -> new LinkedHashSet<>())
                                .add(index);
                    }
                }
            }
        }
        episodesOfLead.forEach((lead, members) -> {
            if (lead.kind == Lead.Kind.CHAIN || members.size() <= MOST_EPISODES_OF_A_SCENARIO) {
                Link link = new Link(lead.kind == Lead.Kind.CHAIN ? Link.Kind.CHAIN : Link.Kind.SCENARIO, "");
                int first = members.iterator().next();
                members.stream()
                        .filter(member -> joined.union(first, member))
                        .forEach(member -> linksOfEpisode
                                .computeIfAbsent(member, unseen -> new ArrayList<>())
                                .add(link));
            }
        });
    }

    private void linkBack(int index, boolean quiet) {
        Episode episode = episodes.get(index);
        Set<String> sources = new LinkedHashSet<>();
        Set<String> targets = new LinkedHashSet<>(List.of(episode.host));
        Set<String> signatures = new LinkedHashSet<>();
        for (int clue : episode.clues()) {
            Alert alert = weighing.alerts().get(clue);
            if (alert.source() != null) {
                sources.add(hosts.resolve(alert.source()));
            }
            alert.targets().stream().skip(1).map(hosts::resolve).forEach(targets::add);
            if (quiet && !history.isChronic(weighing.sighting(clue).hoursAnywhere)) {
                signatures.add(alert.signature());
            }
        }
        sources.removeIf(source -> source.equals(episode.host) || history.isHub(source));
        targets.remove(Hosts.UNKNOWN);
        for (String source : sources) {
            Link attacked = new Link(Link.Kind.SAME_HOST, source);
            Integer earlier = latest.get(attacked);
            if (earlier != null) {
                join(
                        index,
                        attacked,
                        window,
                        movesOn(episodes.get(earlier), episode)
                                ? new Link(Link.Kind.STEPPING_STONE, source)
                                : attacked);
            }
            share(index, new Link(Link.Kind.SAME_SOURCE, source), window);
        }
        targets.forEach(target -> share(index, new Link(Link.Kind.SAME_HOST, target), window));
        signatures.forEach(signature -> share(index, new Link(Link.Kind.SAME_SIGNATURE, signature), gap));
        if (quiet) {
            share(index, new Link(Link.Kind.COINCIDENCE, ""), gap);
        }
    }

    /** An answer to the attacker is no move, and neither is one scan that two sensors see on either side of a proxy. */
    private boolean movesOn(Episode attack, Episode later) {
        if (later.first - attack.first < Times.MINUTE) {
            return false;
        }
        Map<String, Long> attackers = sourcesOf.computeIfAbsent(attack, this::firstTimeOfEachSource);
        boolean onlyCalledOut = attackers.keySet().equals(Set.of(attack.host));
        return !onlyCalledOut && attackers.getOrDefault(later.host, Long.MAX_VALUE) > later.first;
    }

    private Map<String, Long> firstTimeOfEachSource(Episode episode) {
        Map<String, Long> first = new HashMap<>();
        for (int clue : episode.clues()) {
            Alert alert = weighing.alerts().get(clue);
            if (alert.source() != null) {
                first.putIfAbsent(hosts.resolve(alert.source()), alert.first());
            }
        }
        return first;
    }

    private void share(int index, Link shared, long within) {
        join(index, shared, within, shared);
        latest.merge(
                shared,
                index,
                (earlier, later) -> episodes.get(earlier).last > episodes.get(later).last ? earlier : later);
    }

    private void join(int index, Link shared, long within, Link reason) {
        Integer earlier = latest.get(shared);
        if (earlier != null
                && episodes.get(index).first - episodes.get(earlier).last < within
                && (joined.union(earlier, index) || reason.kind() == Link.Kind.STEPPING_STONE)) {
            linksOfEpisode.computeIfAbsent(index, first -> new ArrayList<>()).add(reason);
        }
    }
}
