package org.sal.engine.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Words;

/** Finds the hosts and signatures of alerts. Like a query, it ignores case. */
final class Parties {
    /** A host's label may give its addresses or another note in brackets. */
    private static final Pattern NAME_AND_NOTE = Pattern.compile("(.+) \\(([^()]+)\\)", Pattern.DOTALL);

    private static final int LONGEST_LABEL = 300;

    final Party unknownHost = new Party("an unknown host", "host", false);
    final Party unnamed = new Party("Unnamed alert", "alert", false);

    private final Map<String, Party> byNodeId = new LinkedHashMap<>();
    private final Map<String, Party> hostByName = new HashMap<>();
    private final Map<String, Party> signatureByCondition = new HashMap<>();
    private final Map<Side.Term, Party> byTerm = new HashMap<>();

    /** The graph's nodes tell which addresses and names are one host. */
    Parties(JsonNode graph) {
        for (JsonNode node : graph.path("nodes")) {
            String id = node.path("id").asText();
            String label = node.path("label").asText();
            Party host = label.equals(unknownHost.label)
                    ? unknownHost
                    : new Party(label, node.path("kind").asText(), true);
            byNodeId.put(id, host);
            if (host.kind.equals("host")) {
                hostByName.put(id.toLowerCase(Locale.ROOT), host);
                namesIn(label).forEach(name -> hostByName.putIfAbsent(name.toLowerCase(Locale.ROOT), host));
            }
        }
    }

    /** The name first. */
    static List<String> namesIn(String label) {
        Matcher parts = NAME_AND_NOTE.matcher(label);
        return parts.matches()
                ? Stream.concat(
                                Stream.of(parts.group(1)),
                                Stream.of(parts.group(2).split(", ", -1)))
                        .toList()
                : List.of(label);
    }

    Party ofNode(JsonNode id) {
        return byNodeId.getOrDefault(id.asText(), unknownHost);
    }

    @Nullable
    Party of(Aggregate aggregate, Side side) {
        Side.Term term = side.of(aggregate);
        if (term == null) {
            return null;
        }
        return byTerm.computeIfAbsent(term, unseen -> {
            Party party = side == Side.SIGNATURE ? signature(term) : host(term.text());
            party.terms.computeIfAbsent(side, unused -> new LinkedHashSet<>()).add(term);
            return party;
        });
    }

    private Party host(String name) {
        return hostByName.computeIfAbsent(
                name.toLowerCase(Locale.ROOT), unseen -> new Party(Words.shorten(name, LONGEST_LABEL), "host", false));
    }

    private Party signature(Side.Term term) {
        String label = (term.field().equals(Side.SIGNATURE.field) ? "" : "Signature ") + term.text();
        return signatureByCondition.computeIfAbsent(
                Side.SIGNATURE.is(term).toLowerCase(Locale.ROOT),
                unseen -> new Party(Words.shorten(label, LONGEST_LABEL), "alert", false));
    }
}
