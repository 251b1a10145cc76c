package org.sal.engine.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Finding;
import org.sal.engine.Sha256;

/**
 * Which earlier incident each new finding continues. An earlier incident passes to the finding that holds most of its
 * evidence. Where several pass to one, the oldest keeps its id; a finding that none passes to has split off, or is new.
 *
 * @param merged the other earlier incidents that passed to it
 * @param splitFrom the one that most of its evidence came from, if none passed to it
 */
record Succession(
        Incident incident, List<String> merged, @Nullable String splitFrom) {
    private static final int ID_BYTES = 6;

    /** An incident before the recomputation. */
    record Earlier(String id, long serial, List<Aggregate> evidence) {}

    /** For each finding, in their order. New incidents are numbered from {@code nextSerial}. */
    static List<Succession> of(List<Earlier> earlier, List<Finding> findings, long nextSerial) {
        Overlaps overlaps = new Overlaps(earlier.stream().map(Earlier::evidence).toList());
        int[] heir = new int[earlier.size()];
        long[] heirsShare = new long[earlier.size()];
        int[] origin = new int[findings.size()];
        for (int finding = 0; finding < findings.size(); finding++) {
            origin[finding] = -1;
            long largest = 0;
            for (Map.Entry<Integer, Long> shared :
                    overlaps.with(Overlaps.evidenceOf(findings.get(finding))).entrySet()) {
                if (shared.getValue() > heirsShare[shared.getKey()]) {
                    heirsShare[shared.getKey()] = shared.getValue();
                    heir[shared.getKey()] = finding;
                }
                if (shared.getValue() > largest) {
                    largest = shared.getValue();
                    origin[finding] = shared.getKey();
                }
            }
        }
        Map<Integer, List<Earlier>> passed = new HashMap<>();
        IntStream.range(0, earlier.size())
                .filter(i -> heirsShare[i] > 0)
                .forEach(i -> passed.computeIfAbsent(heir[i], finding -> new ArrayList<>(1))
                        .add(earlier.get(i)));

        Set<String> taken = earlier.stream().map(Earlier::id).collect(Collectors.toCollection(HashSet::new));
        List<Succession> successions = new ArrayList<>(findings.size());
        for (int i = 0; i < findings.size(); i++) {
            Finding finding = findings.get(i);
            List<Earlier> parts = passed.get(i);
            if (parts == null) {
                successions.add(new Succession(
                        new Incident(newId(finding, taken), nextSerial + i, i + 1, finding),
                        List.of(),
                        origin[i] < 0 ? null : earlier.get(origin[i]).id));
            } else {
                parts.sort(Comparator.comparingLong(Earlier::serial));
                successions.add(new Succession(
                        new Incident(parts.get(0).id, parts.get(0).serial, i + 1, finding),
                        parts.size() == 1
                                ? List.of()
                                : parts.stream().skip(1).map(Earlier::id).toList(),
                        null));
            }
        }
        return successions;
    }

    /** Made from its first alert, so an incident that is not stored has the same id after a restart unless an earlier one came. */
    private static String newId(Finding finding, Set<String> taken) {
        String seed = Overlaps.evidenceOf(finding).stream()
                .min(Comparator.comparingLong(Aggregate::first).thenComparing(Aggregate::key))
                .map(first -> first.first() + " " + first.key())
                .orElseGet(finding::title);
        do {
            seed = HexFormat.of().formatHex(Sha256.of(seed.getBytes(UTF_8)), 0, ID_BYTES);
        } while (!taken.add(seed));
        return seed;
    }
}
