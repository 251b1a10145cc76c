package org.sal.formats.environment;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.environment.RuleInfo;

/** Snort's and Suricata's rules, by their message and their id. */
final class Rules implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Pattern SNORT_ID = Pattern.compile("([0-9]+:[0-9]+)(?::[0-9]+)?");
    // Wazuh's rule ids have at most six digits, and Snort's own rules have such ids too.
    private static final Pattern LONG_SID = Pattern.compile("[0-9]{7,}");

    private final HashMap<String, RuleInfo> byText = new HashMap<>();
    private final HashMap<String, RuleInfo> byId = new HashMap<>();
    private final HashMap<String, RuleInfo> bySidAndText = new HashMap<>();

    void add(String gid, String sid, String message, RuleInfo rule) {
        byId.merge(gid + ":" + sid, rule, Rules::merge);
        if (!message.isEmpty()) {
            bySidAndText.merge(sid + " " + message, rule, Rules::merge);
            byText.merge(message, rule, Rules::merge);
        }
    }

    /** Alerts carry a classification's description, and rules its short name. */
    void addClassification(String classtype, String description) {
        byText.merge(description, new RuleInfo(classtype, List.of(), List.of()), Rules::merge);
    }

    int size() {
        return byId.size();
    }

    Optional<RuleInfo> find(@Nullable String signatureId, String text) {
        RuleInfo rule = signatureId == null || byId.isEmpty() ? null : withId(signatureId, text);
        return Optional.ofNullable(rule == null ? byText.get(text) : rule);
    }

    private @Nullable RuleInfo withId(String id, String text) {
        Matcher full = SNORT_ID.matcher(id);
        if (full.matches()) {
            return byId.get(full.group(1));
        }
        return LONG_SID.matcher(id).matches() ? byId.get("1:" + id) : bySidAndText.get(id + " " + text);
    }

    private static RuleInfo merge(RuleInfo one, RuleInfo other) {
        return new RuleInfo(
                Stream.of(one.classtype(), other.classtype())
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                union(one.vulnerabilities(), other.vulnerabilities()),
                union(one.techniques(), other.techniques()));
    }

    private static List<String> union(List<String> one, List<String> other) {
        return Stream.concat(one.stream(), other.stream()).distinct().sorted().toList();
    }
}
