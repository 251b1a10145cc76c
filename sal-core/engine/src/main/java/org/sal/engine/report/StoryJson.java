package org.sal.engine.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Severity;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;

/** The data of {@code <sal-story>}. Its size is bounded, however large the incident. */
public final class StoryJson {
    /**
     * An incident at a glance.
     *
     * @param hosts those with the most severe alerts first, and then those with the most
     * @param stages ATT&amp;CK's tactics in the order of an attack, such as {@code Initial access}
     */
    public record Summary(List<String> hosts, @Nullable Severity severity, List<String> stages) {}

    private StoryJson() {}

    /** Without evidence in the correlating modules' grouping, the story is the finding's graph alone. */
    public static String of(String findingJson, List<Aggregate> evidence) {
        ObjectNode finding = Trees.parse(findingJson);
        return tree(finding, new Steps(finding.path("graph"), evidence)).toString();
    }

    static ObjectNode tree(JsonNode finding, Steps steps) {
        ObjectNode json = Trees.object();
        steps.writeTo(json);
        if (json.path("steps").isEmpty()) {
            json.set("graph", finding.get("graph"));
        }
        return json;
    }

    public static Summary summary(List<Aggregate> evidence, Environment environment) {
        Tally whole = new Tally();
        Map<String, String> nameOf = new HashMap<>();
        Map<String, Tally> hosts = new LinkedHashMap<>();
        for (Aggregate alert : evidence) {
            whole.add(alert);
            for (Side side : List.of(Side.TARGET, Side.SOURCE)) {
                Side.Term term = side.of(alert);
                if (term != null) {
                    String name = nameOf.computeIfAbsent(
                            term.text(),
                            text -> environment.host(text).map(Host::name).orElse(text));
                    hosts.computeIfAbsent(name, unseen -> new Tally()).add(alert);
                }
            }
        }
        return new Summary(
                hosts.entrySet().stream()
                        .sorted(Map.Entry.comparingByValue(Tally.WEIGHTIEST_FIRST))
                        .map(Map.Entry::getKey)
                        .toList(),
                whole.severity,
                new CoverageJson(evidence, environment).reached());
    }
}
