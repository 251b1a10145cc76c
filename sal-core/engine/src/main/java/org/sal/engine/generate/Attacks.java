package org.sal.engine.generate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.sal.api.SalException;
import org.sal.api.Times;

/** Plans attacks that walk inward from the entry, each as far as vulnerable hosts let it. */
final class Attacks {
    private final Terrain terrain;
    private final Signatures signatures;
    private final Recipe recipe;
    private final Dice dice;
    private final Map<String, List<Terrain.Seat>> targets = new HashMap<>();

    Attacks(Terrain terrain, Signatures signatures, Recipe recipe, Dice dice) {
        this.terrain = terrain;
        this.signatures = signatures;
        this.recipe = recipe;
        this.dice = dice;
    }

    /** One attack from each source. Which steps go unseen changes nothing else about them. */
    List<Step> plan(String entry, List<String> sources) {
        if (!sources.isEmpty() && targetsIn(entry).isEmpty()) {
            throw new SalException("no host in the entry network " + entry
                    + " has a vulnerability, so no attack can start; give one a CVE, or use --attacks 0.");
        }
        List<Step> steps = new ArrayList<>();
        for (int attack = 1; attack <= sources.size(); attack++) {
            walk(attack, entry, sources.get(attack - 1), steps);
        }
        return steps;
    }

    private void walk(int attack, String entry, String outsider, List<Step> steps) {
        long time = Recipe.START + dice.between(recipe.duration() / 10, recipe.duration() * 8 / 10);
        String network = entry;
        String source = outsider;
        for (int number = 1; ; number++) {
            Terrain.Seat target = dice.pick(bestTargetsIn(network));
            String cve = dice.pick(target.host().vulnerabilities());
            List<Step.Alert> alerts = alerts(time, source, target.address(), signatures.exploit(cve, target.host()));
            steps.add(new Step(
                    attack, number, target.host().name(), cve, dice.chance(recipe.unseen()) ? List.of() : alerts));
            List<Terrain.Seat> onward = waysOn(target);
            if (onward.isEmpty()) {
                return;
            }
            Terrain.Seat foothold = dice.pick(onward);
            network = foothold.network();
            source = foothold.address();
            time = alerts.get(alerts.size() - 1).time() + dice.between(2 * Times.MINUTE, 20 * Times.MINUTE);
        }
    }

    private List<Step.Alert> alerts(long start, String source, String target, Signature exploit) {
        List<Step.Alert> alerts = new ArrayList<>();
        long time = repeat(
                new Flow(dice.pick(Signatures.PROBES).onPort(exploit.port()), source, dice.clientPort(), target),
                start,
                dice.between(2, 6),
                alerts);
        int port = dice.clientPort();
        time = repeat(
                new Flow(exploit, source, port, target),
                time + dice.between(20 * Times.SECOND, 3 * Times.MINUTE),
                dice.between(1, 3),
                alerts);
        if (dice.chance(0.5)) {
            repeat(
                    new Flow(dice.pick(Signatures.AFTER_EFFECTS).onPort(port), target, exploit.port(), source),
                    time + dice.between(Times.SECOND, Times.MINUTE),
                    1,
                    alerts);
        }
        return alerts;
    }

    private long repeat(Flow flow, long start, long count, List<Step.Alert> into) {
        long time = start;
        for (long made = 0; made < count; made++) {
            time += dice.between(Times.SECOND / 10, 3 * Times.SECOND);
            into.add(new Step.Alert(time, flow));
        }
        return time;
    }

    private List<Terrain.Seat> bestTargetsIn(String network) {
        List<Terrain.Seat> gateways = targetsIn(network).stream()
                .filter(seat ->
                        seat.host().networks().size() > 1 && !waysOn(seat).isEmpty())
                .toList();
        return gateways.isEmpty() ? targetsIn(network) : gateways;
    }

    private List<Terrain.Seat> waysOn(Terrain.Seat taken) {
        return terrain.beyond(taken).stream()
                .filter(seat -> !targetsIn(seat.network()).isEmpty())
                .toList();
    }

    private List<Terrain.Seat> targetsIn(String network) {
        return targets.computeIfAbsent(network, terrain::targetsIn);
    }
}
