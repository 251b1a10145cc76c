package org.sal.modules.duplicates;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.sal.api.Finding;
import org.sal.api.Graph;
import org.sal.api.Words;
import org.sal.modules.common.UnionFind;

/**
 * Variants that chains of matches connect.
 *
 * @param matches the best ones that suffice to connect them, best first
 */
record Family(List<Variant> variants, List<Match> matches) {
    private static final int MOST_IN_TITLE = 3;
    private static final int MOST_TOLD = 5;
    private static final int MOST_DRAWN = 100;

    static List<Family> of(List<Variant> variants, List<Match> matches) {
        UnionFind sets = new UnionFind(variants.size());
        List<Match> connecting = new ArrayList<>();
        for (Match match : matches.stream().sorted(Match.BEST_FIRST).toList()) {
            if (sets.union(match.lower(), match.higher())) {
                connecting.add(match);
            }
        }
        return connecting.stream().collect(Collectors.groupingBy(match -> sets.find(match.lower()))).values().stream()
                .map(ofSet -> new Family(variants, ofSet))
                .toList();
    }

    Finding toFinding(Measure measure) {
        List<Variant> members = ends(matches)
                .mapToObj(variants::get)
                .sorted(Comparator.comparingLong(variant -> -variant.events().count()))
                .toList();
        List<String> fields = members.get(0).events().fields();
        String title = "Alike in " + Words.list(fields, fields.size()) + ": "
                + Words.list(members.stream().map(Variant::label).toList(), MOST_IN_TITLE);
        List<String> reasons = new ArrayList<>();
        matches.stream()
                .limit(MOST_TOLD)
                .forEach(match -> reasons.add(counted(match.lower()) + " and " + counted(match.higher()) + " are "
                        + percent(match) + " alike by " + measure.words() + "."));
        if (matches.size() > MOST_TOLD) {
            reasons.add("Such pairs connect " + Words.count(members.size(), "variant") + "; the weakest link is "
                    + percent(matches.get(matches.size() - 1)) + ".");
        }
        long meanPerMille = matches.stream().mapToLong(Match::similarity).sum() * 1000 / Measure.SAME / matches.size();
        return Finding.of(
                        title,
                        meanPerMille / 10.0,
                        members.stream().map(Variant::events).toList(),
                        reasons)
                .withGraph(graph());
    }

    private Graph graph() {
        List<Match> drawn = matches.subList(0, Math.min(MOST_DRAWN, matches.size()));
        List<Integer> ends = ends(drawn).boxed().toList();
        IntFunction<String> id = variant -> "variant " + (ends.indexOf(variant) + 1);
        return new Graph(
                ends.stream()
                        .map(variant -> new Graph.Node(
                                id.apply(variant),
                                "value",
                                variants.get(variant).label(),
                                variants.get(variant).events().count()))
                        .toList(),
                drawn.stream()
                        .map(match -> new Graph.Edge(id.apply(match.lower()), id.apply(match.higher()), percent(match)))
                        .toList());
    }

    private static IntStream ends(List<Match> matches) {
        return matches.stream()
                .flatMapToInt(match -> IntStream.of(match.lower(), match.higher()))
                .distinct()
                .sorted();
    }

    private String counted(int variant) {
        return variants.get(variant).label() + " ("
                + Words.count(variants.get(variant).events().count(), "event") + ")";
    }

    private static String percent(Match match) {
        return match.similarity() * 100 / Measure.SAME + "%";
    }
}
