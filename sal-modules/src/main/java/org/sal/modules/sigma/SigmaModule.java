package org.sal.modules.sigma;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.api.AnalysisModule;
import org.sal.api.Batch;
import org.sal.api.Context;
import org.sal.api.Parameter;
import org.sal.api.Resource;
import org.sal.api.Result;
import org.sal.api.Severity;
import org.sal.api.UsageException;
import org.sal.api.Words;
import org.sal.modules.common.detection.BatchMemory;
import org.sal.modules.common.detection.Entry;
import org.sal.modules.common.detection.Show;
import org.sal.modules.sigma.rules.Correlation;
import org.sal.modules.sigma.rules.DetectionRule;
import org.sal.modules.sigma.rules.Rule;
import org.sal.modules.sigma.rules.RuleSet;

/**
 * Runs Sigma rules, after version 2.1 of SigmaHQ's specifications of rules, filters and correlations.
 *
 * <p>A batch is searched once for as long as the rules stay. Correlations are computed anew from all batches' matches, so late
 * events need no special case.
 *
 * <p>An empty value is stored as an absent one, so {@code ''} and {@code null} mean the same.
 */
public final class SigmaModule implements AnalysisModule {
    public static final String ID = "sigma";

    private static final Parameter<List<Resource>> RULES =
            Parameter.files("rules", "Sigma rules, filters and mappings: a file, a folder, or a zip or tar archive.");
    private static final Parameter<Severity> LEVEL =
            Parameter.choice("level", Severity.INFO, "The lowest level of the rules that run.");
    private static final Parameter<String> SKIP =
            Parameter.text("skip", "none", "Ids of rules and filters that do not run, with commas between them.");
    private static final Parameter<String> ONLY =
            Parameter.text("only", "none", "Ids or files of the only rules that run, with commas between them.");

    /** The rules of a plan, and what they found in each batch. */
    private static final class Loaded {
        final RuleSet set;
        final List<Entry> entries;
        final List<Rule> reported;
        final Detector detector;
        final BatchMemory<Map<DetectionRule, Detector.Found>> found = new BatchMemory<>();

        Loaded(Context context) {
            Set<String> skipped = listed(context.get(SKIP));
            Set<String> only = listed(context.get(ONLY));
            set = new RuleSet(context.get(RULES), skipped, context.compute());
            entries = set.entries().stream()
                    .filter(entry -> only.isEmpty() || isNamed(only, entry.id(), entry.file()))
                    .toList();
            reported = set.rules().stream()
                    .filter(rule -> only.isEmpty()
                            ? !set.isOnlyPart(rule)
                            : isNamed(only, rule.heading.id(), rule.heading.file())
                                    && (!set.isOnlyPart(rule) || only.contains(rule.heading.id())))
                    .filter(rule -> !skipped.contains(rule.heading.id())
                            && rule.heading.level().compareTo(context.get(LEVEL)) >= 0)
                    .toList();
            Map<Rule, Set<String>> needed = new LinkedHashMap<>();
            reported.forEach(rule -> need(rule, List.of(), needed));
            Map<DetectionRule, List<String>> detections = new LinkedHashMap<>();
            needed.forEach((rule, fields) -> {
                if (rule instanceof DetectionRule detection) {
                    detections.put(detection, List.copyOf(fields));
                }
            });
            detector = new Detector(detections);
        }
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Runs Sigma rules and correlations. Their matches reach the other modules as alerts.";
    }

    @Override
    public Reads reads() {
        return Reads.EVENTS;
    }

    @Override
    public boolean raisesAlerts() {
        return true;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(RULES, LEVEL, SKIP, ONLY, Show.PARAMETER);
    }

    @Override
    public Result run(Context context) {
        if (context.get(RULES).isEmpty()) {
            throw new UsageException(
                    "the module sigma needs rules; name a file or folder as in --set sigma.rules=PATH.");
        }
        Loaded loaded = context.prepared(Loaded.class, () -> new Loaded(context));
        Show show = context.get(Show.PARAMETER);
        if (show != Show.MATCHES) {
            return show.list(loaded.entries, "rule").withNotes(List.of(summary(loaded)));
        }
        List<Batch> batches = List.copyOf(context.events().batches());
        Evaluation evaluation = new Evaluation(
                loaded.detector,
                batches,
                loaded.found.of(
                        batches, context.compute(), batch -> loaded.detector.search(batch, context::standardField)));
        List<Evaluation.Outcome> outcomes = context.compute().each(loaded.reported, evaluation::of);
        List<String> notes = new ArrayList<>(List.of(summary(loaded)));
        notes.addAll(Entry.problemsOf(loaded.entries, ID));
        notes.addAll(loaded.set.notes());
        if (evaluation.withoutTime() > 0) {
            notes.add(
                    "Left out of correlations: " + Words.count(evaluation.withoutTime(), "event") + " without a time.");
        }
        return Result.of(outcomes.stream()
                        .flatMap(outcome -> outcome.findings().stream())
                        .toList())
                .withAlerts(outcomes.stream()
                        .flatMap(outcome -> outcome.alerts().stream())
                        .toList())
                .withNotes(notes);
    }

    private static String summary(Loaded loaded) {
        long refused =
                loaded.entries.stream().filter(entry -> entry.problem() != null).count();
        return loaded.entries.isEmpty()
                ? "No Sigma rule was found. Among several files, only those named *.yml or *.yaml are read."
                : Words.count(loaded.reported.size(), "Sigma rule") + " can raise alerts"
                        + (refused == 0 ? "." : "; " + Words.number(refused) + " cannot be used.");
    }

    /** A rule without an id goes by its title, so a backslash may keep a comma in one. */
    private static Set<String> listed(String text) {
        return text.equals("none")
                ? Set.of()
                : Stream.of(text.split("(?<!\\\\),", -1))
                        .map(item -> item.strip().replace("\\,", ","))
                        .collect(Collectors.toSet());
    }

    private static boolean isNamed(Set<String> names, String id, String file) {
        return names.contains(id) || names.stream().anyMatch(name -> file.equals(name) || file.startsWith(name + "/"));
    }

    /** Notes that a rule must run, with all that it draws on, and which fields are needed of each one's events. */
    private static void need(Rule rule, List<String> fields, Map<Rule, Set<String>> needed) {
        boolean known = needed.containsKey(rule);
        Set<String> own = needed.computeIfAbsent(rule, unseen -> new LinkedHashSet<>());
        if ((own.addAll(fields) || !known) && rule instanceof Correlation correlation) {
            for (int place = 0; place < correlation.rules().size(); place++) {
                int part = place;
                need(
                        correlation.rules().get(part),
                        Stream.of(own, correlation.groupBy, correlation.fields)
                                .flatMap(Collection::stream)
                                .map(name -> correlation.fieldIn(part, name))
                                .toList(),
                        needed);
            }
        }
    }
}
