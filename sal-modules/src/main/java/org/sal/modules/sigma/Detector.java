package org.sal.modules.sigma;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Batch;
import org.sal.api.Key;
import org.sal.api.Value;
import org.sal.modules.common.detection.Columns;
import org.sal.modules.common.detection.Matches;
import org.sal.modules.sigma.match.FieldMap;
import org.sal.modules.sigma.match.Program;
import org.sal.modules.sigma.rules.DetectionRule;
import org.sal.modules.sigma.rules.Scope;

/** Runs detection rules over batches: first the conditions of their log sources, then each source's rules on its events. */
final class Detector {
    /** For each rule, the fields that correlations need of its events. */
    private final Map<DetectionRule, List<String>> wanted;

    private final Map<Scope, List<DetectionRule>> rulesOfScope = new LinkedHashMap<>();
    private final List<Selector> selectors = new ArrayList<>();
    private final Map<Scope, Program> programs = new ConcurrentHashMap<>();

    /** Finds the events of scopes that map fields alike. */
    private record Selector(List<Scope> scopes, Program program) {}

    /**
     * A rule's matches in one batch.
     *
     * @param fields if the rule has wanted fields, their values for each match
     */
    record Found(Matches matches, List<Key> fields) {}

    Detector(Map<DetectionRule, List<String>> wanted) {
        this.wanted = wanted;
        wanted.keySet()
                .forEach(rule -> rule.scopes.forEach(scope -> rulesOfScope
                        .computeIfAbsent(scope, unseen -> new ArrayList<>())
                        .add(rule)));
        rulesOfScope.keySet().stream()
                .collect(Collectors.groupingBy(scope -> scope.fields, LinkedHashMap::new, Collectors.toList()))
                .forEach((fields, scopes) -> selectors.add(new Selector(
                        scopes,
                        new Program(scopes.stream().map(scope -> scope.events).toList(), fields))));
    }

    List<String> fieldsOf(DetectionRule rule) {
        return requireNonNull(wanted.get(rule));
    }

    Map<DetectionRule, Found> search(Batch batch, Function<String, Optional<String>> standardField) {
        Columns columns = new Columns(batch);
        FieldMap.Spellings spellings = new FieldMap.Spellings(columns, standardField);
        int[] all = IntStream.range(0, batch.size()).toArray();
        Map<DetectionRule, Map<Scope, int[]>> matches = new HashMap<>();
        for (Selector selector : selectors) {
            selector.program.run(spellings, all).forEach((place, rows) -> {
                Scope scope = selector.scopes.get(place);
                List<DetectionRule> rules = requireNonNull(rulesOfScope.get(scope));
                // Most log sources never occur, so theirs are never built.
                programs.computeIfAbsent(
                                scope,
                                unseen -> new Program(
                                        rules.stream()
                                                .map(DetectionRule::condition)
                                                .toList(),
                                        scope.fields))
                        .run(spellings, rows)
                        .forEach((rule, matched) -> matches.computeIfAbsent(
                                        rules.get(rule), unseen -> new LinkedHashMap<>())
                                .put(scope, matched));
            });
        }
        Map<DetectionRule, Found> found = new HashMap<>();
        matches.forEach((rule, byScope) -> found.put(rule, join(byScope, fieldsOf(rule), columns, spellings)));
        return found;
    }

    private static Found join(
            Map<Scope, int[]> rowsOfScope, List<String> names, Columns columns, FieldMap.Spellings spellings) {
        int[] rows = rowsOfScope.size() == 1
                ? rowsOfScope.values().iterator().next()
                : rowsOfScope.values().stream()
                        .flatMapToInt(Arrays::stream)
                        .sorted()
                        .distinct()
                        .toArray();
        Key[] fields = new Key[names.isEmpty() ? 0 : rows.length];
        if (!names.isEmpty()) {
            rowsOfScope.forEach((scope, own) -> {
                List<List<String>> meanings = names.stream()
                        .map(name -> scope.fields.resolve(name, spellings))
                        .toList();
                for (int row : own) {
                    fields[Arrays.binarySearch(rows, row)] = valuesOf(meanings, row, columns);
                }
            });
        }
        return new Found(new Matches(rows, columns), List.of(fields));
    }

    private static Key valuesOf(List<List<String>> meanings, int row, Columns columns) {
        @Nullable Value[] values = new Value[meanings.size()];
        for (int field = 0; field < values.length; field++) {
            for (int i = 0; i < meanings.get(field).size() && values[field] == null; i++) {
                values[field] = columns.at(meanings.get(field).get(i), row);
            }
        }
        return new Key(values);
    }
}
