package org.sal.modules.sigma;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.sal.api.Fields;
import org.sal.api.Finding;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.modules.common.Phrases;
import org.sal.modules.common.detection.MatchedEvents;
import org.sal.modules.sigma.rules.Correlation;
import org.sal.modules.sigma.rules.Heading;

/** What findings and alerts say of a rule. */
final class Telling {
    private static final int LONGEST_REMARK = 400;

    private Telling() {}

    static Finding ofMatches(Heading rule, MatchedEvents events) {
        return finding(rule, rule.title(), events, "It matches " + events.inWords() + ".");
    }

    static Finding ofFiring(Correlation rule, Firing firing, MatchedEvents events) {
        List<String> group = new ArrayList<>();
        rule.groupBy.forEach(name -> spelling(rule, firing, name).ifPresent(value -> group.add(name + " " + value)));
        String number = firing.measured()
                .setScale(2, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
        String fields = String.join(" and ", rule.fields);
        String measured = switch (rule.type) {
            case EVENT_COUNT -> "the number of matches is " + number;
            case VALUE_COUNT -> "the number of different values of " + fields + " is " + number;
            case TEMPORAL -> "the number of rules that match is " + number;
            case TEMPORAL_ORDERED -> "the number of rules that match in order is " + number;
            case VALUE_SUM -> "the sum of " + fields + " is " + number;
            case VALUE_AVG -> "the mean of " + fields + " is " + number;
            case VALUE_MEDIAN -> "the median of " + fields + " is " + number;
            case VALUE_PERCENTILE ->
                rule.percentile == null
                        ? "the share of " + fields + " "
                                + spelling(rule, firing, fields).orElseThrow() + " is " + number + "%"
                        : "percentile " + rule.percentile.toPlainString() + " of " + fields + " is " + number;
        };
        String asked = rule.bounds.entrySet().stream()
                .map(bound -> bound.getKey().inWords() + " " + bound.getValue().toPlainString())
                .collect(Collectors.joining(" and "));
        return finding(
                rule.heading,
                rule.heading.title() + (group.isEmpty() ? "" : ": " + String.join(", ", group)),
                events,
                "Within " + rule.timespanText + " " + measured + ", and it asks for " + asked + ". It draws on "
                        + Words.list(
                                rule.rules().stream()
                                        .map(part -> "\"" + part.heading.title() + "\"")
                                        .toList(),
                                5) + ".");
    }

    /** Members may differ in case, and the choice must not depend on their order. */
    private static Optional<String> spelling(Correlation rule, Firing firing, String name) {
        return firing.members().stream()
                .map(member -> Correlator.valueOf(rule, member, name))
                .filter(Objects::nonNull)
                .map(Value::text)
                .min(Comparator.naturalOrder())
                .map(Phrases::shown);
    }

    private static Finding finding(Heading rule, String title, MatchedEvents events, String what) {
        List<String> reasons = new ArrayList<>(List.of(what));
        if (!rule.description().isEmpty()) {
            reasons.add(Words.shorten(rule.description(), LONGEST_REMARK));
        }
        reasons.add("Rule " + rule.id() + ", level " + rule.level().text()
                + (rule.techniques().isEmpty() ? "" : ", " + Words.list(rule.techniques(), 8)) + ".");
        List<String> harmless = rule.falsePositives().stream()
                .filter(cause -> !cause.equalsIgnoreCase("unknown") && !cause.equalsIgnoreCase("unlikely"))
                .toList();
        if (!harmless.isEmpty()) {
            reasons.add("False positives: " + Words.shorten(String.join("; ", harmless), LONGEST_REMARK));
        }
        Finding finding = events.toFinding(title, rule.level(), reasons)
                .withDetail("rule", new Finding.Single(Value.of(rule.id())));
        return rule.techniques().isEmpty()
                ? finding
                : finding.withDetail("techniques", new Finding.Single(listOf(rule.techniques())));
    }

    static Map<String, Value> alertOf(Heading rule) {
        Map<String, Value> fields = new HashMap<>(Map.of(
                Fields.CLASSIFICATION_TEXT,
                Value.of(rule.title()),
                Fields.SIGNATURE_ID,
                Value.of(rule.id()),
                Fields.SEVERITY,
                Value.of(rule.level().text()),
                "sigma.rules",
                listOf(List.of(rule.title())),
                "sigma.ids",
                listOf(List.of(rule.id()))));
        if (!rule.techniques().isEmpty()) {
            fields.put(Fields.TECHNIQUE, listOf(rule.techniques()));
        }
        if (!rule.vulnerabilities().isEmpty()) {
            fields.put(Fields.REFERENCE, listOf(rule.vulnerabilities()));
        }
        return fields;
    }

    private static Value listOf(List<String> texts) {
        return new Value.Many(texts.stream().map(Value::of).toList());
    }
}
