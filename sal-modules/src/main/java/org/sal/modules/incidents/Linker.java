package org.sal.modules.incidents;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Times;
import org.sal.modules.common.UnionFind;

/**
 * Joins notable episodes into incidents, in one sweep through time that remembers the latest for each host, source, user and
 * signature. What is shared links only if it is seldom part of a notable episode: a hub would join everything.
 */
final class Linker {
    /** Nearness in time alone links only while chance would bring that about for under one episode in this many. */
    private static final int COINCIDENCE_ODDS = 5;

    private static final int MOST_EPISODES_OF_A_SCENARIO = 12;

    private final Weighing weighing;
    private final List<Episode> episodes;
    private final long gap;
    private final long window;
    private final UnionFind joined;
    private final Map<Integer, Cast> casts = new LinkedHashMap<>();
    private final Map<Link, Hours> hoursOf = new HashMap<>();
    private final BitSet answers = new BitSet();
    private final Map<Link, Integer> latest = new HashMap<>();
    private final Map<Integer, List<Link>> linksOfEpisode = new HashMap<>();

    Linker(List<Episode> episodes, Weighing weighing, Hosts hosts, long gap, long window) {
        this.weighing = weighing;
        this.episodes = episodes;
        this.gap = gap;
        this.window = window;
        joined = new UnionFind(episodes.size());
        for (int index = 0; index < episodes.size(); index++) {
            if (episodes.get(index).notable()) {
                Cast cast = Cast.of(episodes.get(index), weighing, hosts);
                casts.put(index, cast);
                count(Link.Kind.SAME_SOURCE, cast.others(), cast.episode());
                count(Link.Kind.SAME_HOST, cast.targets(), cast.episode());
                count(Link.Kind.SAME_USER, cast.users(), cast.episode());
            }
        }
    }

    /** Only beginnings count, or one long attack would make a hub of its target. */
    private void count(Link.Kind kind, Set<String> subjects, Episode episode) {
        subjects.forEach(subject -> hoursOf.computeIfAbsent(new Link(kind, subject), unseen -> new Hours())
                .add(episode.first(), episode.first()));
    }

    List<Incident> link(Leads leads) {
        boolean quiet = (double) casts.size() * gap * COINCIDENCE_ODDS
                < (double) weighing.history().hours() * Times.HOUR;
        casts.forEach((index, cast) -> linkBack(index, cast, quiet));
        follow(leads);
        return Stream.of(joined.sets()).map(this::incidentOf).toList();
    }

    private Incident incidentOf(int[] members) {
        if (members.length == 1) {
            return new Incident(episodes.get(members[0]).clues(), Set.of());
        }
        return new Incident(
                Arrays.stream(members)
                        .flatMap(member -> Arrays.stream(episodes.get(member).clues()))
                        .sorted()
                        .toArray(),
                Arrays.stream(members)
                        .boxed()
                        .flatMap(member -> linksOfEpisode.getOrDefault(member, List.of()).stream())
                        .collect(Collectors.toUnmodifiableSet()));
    }

    /** Another module's chain or scenario explains those of its episodes that nothing else does. */
    private void follow(Leads leads) {
        Map<Lead, Set<Integer>> episodesOfLead = new LinkedHashMap<>();
        for (int index : casts.keySet()) {
            for (int clue : episodes.get(index).clues()) {
                for (Lead lead : leads.of(clue)) {
                    if (lead.kind == Lead.Kind.CHAIN || lead.kind == Lead.Kind.SCENARIO) {
                        episodesOfLead
                                .computeIfAbsent(lead, unseen -> new LinkedHashSet<>())
                                .add(index);
                    }
                }
            }
        }
        episodesOfLead.forEach((lead, members) -> {
            if (lead.kind == Lead.Kind.CHAIN || members.size() <= MOST_EPISODES_OF_A_SCENARIO) {
                follow(
                        new Link(lead.kind == Lead.Kind.CHAIN ? Link.Kind.CHAIN : Link.Kind.SCENARIO, ""),
                        List.copyOf(members));
            }
        });
    }

    private void follow(Link link, List<Integer> members) {
        String entry = episodes.get(members.get(0)).host();
        for (int next = 1; next < members.size(); next++) {
            int member = members.get(next);
            int before = members.get(next - 1);
            boolean anew = link.kind() == Link.Kind.CHAIN
                    ? episodes.get(member).host().equals(entry)
                    : areRivals(before, member);
            if (!(weighing.uses(Signal.RIVALS) && (anew || linksOfEpisode.containsKey(member)))) {
                join(before, member, link);
            }
        }
    }

    private void linkBack(int index, Cast cast, boolean quiet) {
        // Whoever took a host last is the one who acts from it now, and what happened before that was someone else.
        int arrival = 0;
        for (String other : cast.others()) {
            Link attacked = new Link(Link.Kind.SAME_HOST, other);
            Integer attack = latestWithin(attacked, index, window);
            if (attack != null) {
                boolean movesOn = !answers.get(attack) && cast.movesOnFrom(other, castOf(attack));
                answers.set(
                        index,
                        answers.get(index)
                                || castOf(attack)
                                        .attackers()
                                        .containsKey(cast.episode().host()));
                join(attack, index, movesOn ? new Link(Link.Kind.STEPPING_STONE, other) : attacked);
                arrival = movesOn && castOf(attack).opening() != null ? Math.max(arrival, attack) : arrival;
            }
        }
        int since = arrival;
        cast.others().forEach(other -> share(since, index, new Link(Link.Kind.SAME_SOURCE, other), window));
        cast.targets().forEach(target -> share(since, index, new Link(Link.Kind.SAME_HOST, target), window));
        cast.users().forEach(user -> share(since, index, new Link(Link.Kind.SAME_USER, user), window));
        if (quiet) {
            cast.rareSignatures()
                    .forEach(signature -> share(since, index, new Link(Link.Kind.SAME_SIGNATURE, signature), gap));
            share(since, index, new Link(Link.Kind.COINCIDENCE, ""), gap);
        }
    }

    private void share(int since, int index, Link shared, long within) {
        Integer earlier = latestWithin(shared, index, within);
        // A proxy's two sides see one attack from different sources, at the same moment.
        boolean echo = earlier != null
                && shared.kind() == Link.Kind.SAME_SIGNATURE
                && episodes.get(index).first() - episodes.get(earlier).first() < Times.SECOND;
        if (earlier != null && earlier >= since && (echo || !areRivals(earlier, index))) {
            join(earlier, index, shared);
        }
        remember(shared, index);
    }

    private boolean areRivals(int earlier, int later) {
        return castOf(later).isRivalOf(castOf(earlier));
    }

    private Cast castOf(int episode) {
        return requireNonNull(casts.get(episode));
    }

    /** A hub links only what overlaps or nearly does. */
    private @Nullable Integer latestWithin(Link shared, int index, long within) {
        Integer earlier = latest.get(shared);
        Hours hours = hoursOf.get(shared);
        long limit = hours != null && weighing.history().isChronic(hours) ? 0 : within;
        return earlier != null
                        && episodes.get(index).first() - episodes.get(earlier).last() < limit
                ? earlier
                : null;
    }

    private void remember(Link shared, int index) {
        latest.merge(
                shared,
                index,
                (earlier, later) ->
                        episodes.get(earlier).last() > episodes.get(later).last() ? earlier : later);
    }

    private void join(int earlier, int later, Link reason) {
        if (joined.union(earlier, later) || reason.kind() == Link.Kind.STEPPING_STONE) {
            linksOfEpisode.computeIfAbsent(later, first -> new ArrayList<>()).add(reason);
        }
    }
}
