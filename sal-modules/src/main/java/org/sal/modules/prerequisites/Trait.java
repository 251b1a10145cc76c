package org.sal.modules.prerequisites;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.api.environment.Environment;
import org.sal.api.environment.RuleInfo;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Vulnerabilities;

/** What a type can be matched on, the most telling first. */
enum Trait {
    SIGNATURE,
    CVE,
    GROUP,
    TECHNIQUE,
    TACTIC,
    CLASSTYPE;

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** All of an alert's traits, in lower case. */
    static Map<Trait, List<String>> of(Alert alert, Environment environment) {
        Optional<RuleInfo> rule = environment.rule(alert.get(Fields.SIGNATURE_ID), alert.signature());
        String category = Objects.requireNonNullElse(alert.get(Fields.CATEGORY), "");
        Value given = alert.aggregate().get(Fields.TECHNIQUE);
        List<String> techniques = Stream.concat(
                        given == null ? Stream.empty() : given.items().stream().map(Value::text),
                        rule.stream().flatMap(info -> info.techniques().stream()))
                .toList();
        Map<Trait, List<String>> traits = new EnumMap<>(Trait.class);
        traits.put(SIGNATURE, List.of(alert.signature()));
        traits.put(CVE, Vulnerabilities.of(alert, environment));
        traits.put(GROUP, List.of(category.split(", ", -1)));
        traits.put(
                TECHNIQUE,
                techniques.stream()
                        .flatMap(id -> Stream.of(id, id.replaceFirst("\\..*", "")))
                        .toList());
        traits.put(
                TACTIC,
                techniques.stream()
                        .flatMap(id -> environment.tacticsOf(id).stream())
                        .toList());
        traits.put(
                CLASSTYPE,
                Stream.concat(Stream.of(category), rule.map(RuleInfo::classtype).stream())
                        .toList());
        traits.replaceAll((trait, texts) -> texts.stream()
                .filter(text -> !text.isEmpty())
                .map(text -> text.toLowerCase(Locale.ROOT))
                .toList());
        return traits;
    }
}
