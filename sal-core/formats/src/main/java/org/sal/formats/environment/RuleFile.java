package org.sal.formats.environment;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sal.api.environment.RuleInfo;

/** Reads the rules of Snort 2, Snort 3 and Suricata, and those commented out, which a rule manager may enable. */
final class RuleFile {
    static final String START =
            "(?:alert|drop|sdrop|block|reject\\w*|pass|log|rewrite)[ \\t]+(?:[\\w-]+[ \\t]+)?(?:\\(|[^\\n(]{0,999}(?:->|<>|=>))";
    private static final Pattern RULE = Pattern.compile("(#[#\\s]*)?(" + START + ".*)");
    private static final Pattern MESSAGE = option("msg", "\"((?:[^\"\\\\]++|\\\\.)*+)\"");
    private static final Pattern SID = option("sid", "([0-9]+)");
    private static final Pattern GID = option("gid", "([0-9]+)");
    private static final Pattern CLASSTYPE = option("classtype", "([\\w-]+)");
    private static final Pattern NOTES = option("(?:reference|metadata)", "([^;]*)");

    private final OpenFile file;
    private final Rules rules;
    private final StringBuilder rule = new StringBuilder();
    private @Nullable Place start;

    private RuleFile(OpenFile file, Rules rules) {
        this.file = file;
        this.rules = rules;
    }

    static void read(OpenFile file, Facts facts) throws IOException {
        RuleFile reader = new RuleFile(file, facts.rules);
        file.count("rules", 0);
        file.count("rules with a CVE", 0);
        file.forEachLine(reader::take);
        reader.dropUnfinished();
    }

    private static Pattern option(String name, String value) {
        return Pattern.compile("[(;]\\s*" + name + "\\s*:\\s*" + value);
    }

    private void take(String line, Place place) {
        Matcher first = RULE.matcher(line);
        if (line.startsWith("#")) {
            if (first.matches() && line.endsWith(")") && add(first.group(2))) {
                file.count("commented out", 1);
            }
            return;
        }
        if (first.matches()) {
            dropUnfinished();
        }
        Place from = start == null ? place : start;
        start = from;
        rule.append(line.endsWith("\\") ? line.substring(0, line.length() - 1) : line);
        if (line.endsWith(")")) {
            if (!add(rule.toString())) {
                file.reject(from, "the rule has no sid");
            }
            rule.setLength(0);
            start = null;
        }
    }

    private void dropUnfinished() {
        if (start != null) {
            file.reject(start, "this is not a whole rule");
        }
        rule.setLength(0);
        start = null;
    }

    private boolean add(String text) {
        String sid = find(SID, text).orElse(null);
        if (sid == null) {
            return false;
        }
        String message =
                find(MESSAGE, text).orElse("").replaceAll("\\\\(.)", "$1").strip();
        String notes = NOTES.matcher(text).results().map(note -> note.group(1)).collect(Collectors.joining(" "));
        RuleInfo info = RuleNotes.read(find(CLASSTYPE, text).orElse(null), notes);
        rules.add(find(GID, text).orElse("1"), sid, message, info);
        file.countRule(info);
        return true;
    }

    private static Optional<String> find(Pattern option, String text) {
        return option.matcher(text).results().map(found -> found.group(1)).findFirst();
    }
}
