package org.sal.engine.generate;

import java.util.ArrayList;
import java.util.List;
import org.sal.api.environment.Host;

/** The alerts that a network raises day after day: each habit is a signature on a host, and a few make most of the noise. */
final class Habits {
    private static final double AT_THE_BORDER = 0.3;
    private static final double INSIDE_SCANS = 0.04;
    private static final int BURSTS_PER_HABIT = 25;
    private static final int MOST_HABITS_PER_SEAT = 6;

    private record Habit(Signature signature, List<String> sources, String target) {}

    private final List<Habit> border = new ArrayList<>();
    private final List<Habit> inside = new ArrayList<>();
    private final Dice dice;

    /** A longer run has more habits, so that most recur however short it is. */
    Habits(Terrain terrain, Signatures signatures, List<String> outsiders, long bursts, Dice dice) {
        this.dice = dice;
        List<Terrain.Seat> inner = terrain.inside().isEmpty() ? terrain.border() : terrain.inside();
        for (long left = count(bursts * AT_THE_BORDER, terrain.border()); left > 0; left--) {
            Terrain.Seat target = dice.pick(terrain.border());
            border.add(new Habit(attempt(border.size(), target.host(), signatures), outsiders, target.address()));
        }
        for (long left = count(bursts * (1 - AT_THE_BORDER), inner); left > 0; left--) {
            Terrain.Seat target = dice.pick(inner);
            List<String> peers = terrain.in(target.network()).stream()
                    .map(Terrain.Seat::address)
                    .filter(address -> !address.equals(target.address()))
                    .toList();
            Signature signature = dice.chance(INSIDE_SCANS)
                    ? signatures.futileExploit(target.host(), dice)
                    : dice.pickSkewed(Signatures.CHATTER);
            inside.add(new Habit(
                    signature,
                    peers.isEmpty() ? outsiders : List.of(dice.pick(peers), dice.pick(peers)),
                    target.address()));
        }
    }

    Flow next() {
        Habit habit = dice.pickSkewed(!border.isEmpty() && dice.chance(AT_THE_BORDER) ? border : inside);
        return new Flow(habit.signature(), dice.pick(habit.sources()), dice.clientPort(), habit.target());
    }

    private static long count(double bursts, List<Terrain.Seat> seats) {
        return Math.min(Math.max(3, (long) bursts / BURSTS_PER_HABIT), (long) MOST_HABITS_PER_SEAT * seats.size());
    }

    // Strangers also try the CVE that a border host has, and go no further.
    private Signature attempt(int rank, Host target, Signatures signatures) {
        return switch (rank % 5) {
            case 1 -> signatures.futileExploit(target, dice);
            case 2 -> dice.pick(Signatures.PROBES);
            case 4 ->
                target.vulnerabilities().isEmpty()
                        ? signatures.futileExploit(target, dice)
                        : signatures.exploit(dice.pick(target.vulnerabilities()), target);
            default -> dice.pickSkewed(Signatures.BORDER_ATTEMPTS);
        };
    }
}
