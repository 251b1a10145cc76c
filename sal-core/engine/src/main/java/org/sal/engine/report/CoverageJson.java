package org.sal.engine.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Aggregate;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.api.environment.Environment;
import org.sal.api.environment.RuleInfo;

/** The data of {@code <sal-coverage>}: the ATT&amp;CK stages that alerts reach, by their techniques or else their class. */
public final class CoverageJson {
    private record Rule(
            @Nullable Value techniques,
            @Nullable String category,
            @Nullable String id,
            @Nullable String text) {}

    /** A stage, and the techniques or the class that an alert reaches it by. */
    private record Reach(Tally stage, List<Tally> grounds) {}

    private final Environment environment;
    private final Set<Stage> reached = EnumSet.noneOf(Stage.class);
    private final Map<Stage, Tally> stages = new EnumMap<>(Stage.class);
    private final Map<Stage, Map<String, Tally>> grounds = new EnumMap<>(Stage.class);

    CoverageJson(List<Aggregate> alerts, Environment environment) {
        this.environment = environment;
        Map<Rule, List<Reach>> reachOfRule = new HashMap<>();
        for (Aggregate alert : alerts) {
            Rule rule = new Rule(
                    Tally.valueOf(alert, Fields.TECHNIQUE),
                    Tally.textOf(alert, Fields.CATEGORY),
                    Tally.textOf(alert, Fields.SIGNATURE_ID),
                    Tally.textOf(alert, Fields.CLASSIFICATION_TEXT));
            for (Reach reach : reachOfRule.computeIfAbsent(rule, this::reachOf)) {
                reach.stage.add(alert);
                reach.grounds.forEach(ground -> ground.add(alert));
            }
        }
    }

    public static String of(List<Aggregate> alerts, Environment environment) {
        return new CoverageJson(alerts, environment).tree().toString();
    }

    private List<Reach> reachOf(Rule rule) {
        Optional<RuleInfo> known = environment.rule(rule.id, Objects.requireNonNullElse(rule.text, ""));
        Map<Stage, Set<String>> found = new EnumMap<>(Stage.class);
        Stream.concat(
                        Stream.ofNullable(rule.techniques)
                                .flatMap(given -> given.items().stream())
                                .map(Value::text),
                        known.stream().flatMap(info -> info.techniques().stream()))
                .forEach(technique -> {
                    List<Stage> served = environment.tacticsOf(technique).stream()
                            .flatMap(tactic -> Stage.ofTactic(tactic).stream())
                            .sorted()
                            .toList();
                    served.forEach(stage -> found.computeIfAbsent(stage, unseen -> new HashSet<>())
                            .add(technique));
                    served.stream().limit(1).forEach(reached::add);
                });
        String category = rule.category != null
                ? rule.category
                : known.map(RuleInfo::classtype).orElse(null);
        if (found.isEmpty() && category != null) {
            Stage.ofClass(category).ifPresent(stage -> found.put(stage, Set.of(category)));
            reached.addAll(found.keySet());
        }
        List<Reach> reaches = new ArrayList<>();
        found.forEach((stage, names) -> {
            Map<String, Tally> byName = grounds.computeIfAbsent(stage, unseen -> new TreeMap<>());
            reaches.add(new Reach(
                    stages.computeIfAbsent(stage, unseen -> new Tally()),
                    names.stream()
                            .map(name -> byName.computeIfAbsent(name, unseen -> new Tally()))
                            .toList()));
        });
        return reaches;
    }

    /** A technique counts only for the earliest stage that it may serve, or one login would seem a whole attack. */
    List<String> reached() {
        return reached.stream().map(Stage::title).toList();
    }

    ObjectNode tree() {
        ObjectNode json = Trees.object();
        ArrayNode all = json.putArray("stages");
        for (Stage stage : Stage.values()) {
            ObjectNode item = all.addObject().put("name", stage.title());
            stages.getOrDefault(stage, new Tally()).writeTo(item);
            ArrayNode by = item.putArray("by");
            grounds.getOrDefault(stage, Map.of())
                    .forEach((name, tally) -> tally.writeTo(by.addObject().put("name", name)));
        }
        return json;
    }
}
