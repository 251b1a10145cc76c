package org.sal.modules.statistics;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.sal.api.Aggregate;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Alerts;

/**
 * The alerts in time order, and their series. Only intervals that have any alert get a <i>slot</i>, so a sensor's
 * downtime or a stray date does not count as quiet history.
 */
final class Timeline {
    private final Alerts alerts;
    private final long interval;
    private final long[] firsts;
    private final long[] lasts;
    private final long[] counts;
    private final int[] firstSlots;
    private final int[] lastSlots;
    private final int slots;
    private final Partition signatures;
    private final Partition hosts;
    private final Partition sources;
    private final Partition signaturesOnHosts;

    Timeline(Alerts alerts, long interval) {
        this.alerts = alerts;
        this.interval = interval;
        firsts = new long[alerts.size()];
        lasts = new long[alerts.size()];
        counts = new long[alerts.size()];
        firstSlots = new int[alerts.size()];
        lastSlots = new int[alerts.size()];
        long latest = Math.floorDiv(alerts.get(0).first(), interval) - 1;
        long skipped = latest + 1;
        for (int i = 0; i < firsts.length; i++) {
            Aggregate alert = alerts.aggregate(i);
            long from = Math.floorDiv(alert.first(), interval);
            long to = Math.floorDiv(alert.last(), interval);
            skipped += Math.max(0, from - latest - 1);
            latest = Math.max(latest, to);
            firsts[i] = alert.first();
            lasts[i] = alert.last();
            counts[i] = alert.count();
            firstSlots[i] = (int) (from - skipped);
            lastSlots[i] = (int) (to - skipped);
        }
        slots = (int) (latest - skipped + 1);
        Partition.Builder bySource = new Partition.Builder(firsts.length);
        Partition.Builder byHost = new Partition.Builder(firsts.length);
        Partition.Builder bySignature = new Partition.Builder(firsts.length);
        for (Alert alert : alerts) {
            bySource.add(alert.source());
            byHost.add(Scope.hostOf(alert));
            bySignature.add(alert.signature());
        }
        sources = bySource.build();
        hosts = byHost.build();
        signatures = bySignature.build();
        signaturesOnHosts = hosts.splitBy(signatures);
    }

    Partition by(Scope scope) {
        return switch (scope) {
            case SIGNATURE -> signatures;
            case HOST -> hosts;
            case SIGNATURE_ON_HOST -> signaturesOnHosts;
        };
    }

    Partition bySource() {
        return sources;
    }

    /** How many series all scopes have together. */
    long seriesCount() {
        return Stream.of(Scope.values())
                .mapToLong(scope -> by(scope).series().length)
                .sum();
    }

    long interval() {
        return interval;
    }

    int slots() {
        return slots;
    }

    int size() {
        return firsts.length;
    }

    Alert alert(int index) {
        return alerts.get(index);
    }

    List<Alert> alerts(int[] indexes) {
        return Arrays.stream(indexes).mapToObj(alerts::get).toList();
    }

    long first(int index) {
        return firsts[index];
    }

    long last(int index) {
        return lasts[index];
    }

    int firstSlot(int index) {
        return firstSlots[index];
    }

    int lastSlot(int index) {
        return lastSlots[index];
    }

    long count(int index) {
        return counts[index];
    }

    long count(int[] indexes) {
        long count = 0;
        for (int index : indexes) {
            count += counts[index];
        }
        return count;
    }

    /** In how many slots a series has alerts. */
    int occupiedSlots(int[] series) {
        int occupied = 0;
        int latest = -1;
        for (int alert : series) {
            occupied += Math.max(0, lastSlots[alert] - Math.max(latest, firstSlots[alert] - 1));
            latest = Math.max(latest, lastSlots[alert]);
        }
        return occupied;
    }
}
