package org.sal.formats.environment;

import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.api.environment.RuleInfo;

/** Reads the tables that come with Snort's rules. */
final class RuleTables {
    private static final Pattern SEPARATOR = Pattern.compile("\\s*\\|\\|\\s*");
    private static final Pattern CLASSIFICATION =
            Pattern.compile("config\\s+classification\\s*:\\s*([\\w-]+)\\s*,(.+),\\s*[0-9]+\\s*(?:#.*)?");

    private RuleTables() {}

    /** Rows are {@code sid, message, references}, {@code gid, sid, message} or {@code gid, sid, rev, class, priority, message, references}. */
    static void readMap(OpenFile file, Facts facts) throws IOException {
        file.count("rules", 0);
        file.count("rules with a CVE", 0);
        file.forEachLine((line, place) -> {
            if (line.startsWith("#")) {
                return;
            }
            List<String> row = List.of(SEPARATOR.split(line, -1));
            if (row.size() < 2 || !isNumber(row.get(0))) {
                file.reject(place, "the row is not like 'sid || message'");
                return;
            }
            boolean hasGid = row.size() > 2 && isNumber(row.get(1));
            boolean hasClass = hasGid && row.size() > 5 && isNumber(row.get(2));
            int message = hasClass ? 5 : hasGid ? 2 : 1;
            RuleInfo rule = RuleNotes.read(
                    hasClass && !row.get(3).equals("NOCLASS") ? row.get(3) : null,
                    String.join(" ", row.subList(message + 1, row.size())));
            facts.rules.add(hasGid ? row.get(0) : "1", row.get(hasGid ? 1 : 0), row.get(message), rule);
            file.countRule(rule);
        });
    }

    static void readClassifications(OpenFile file, Facts facts) throws IOException {
        file.forEachLine((line, place) -> {
            Matcher row = CLASSIFICATION.matcher(line);
            if (row.matches()) {
                facts.rules.addClassification(row.group(1), row.group(2).strip());
                file.count("classifications", 1);
            } else if (!line.startsWith("#")) {
                file.reject(place, "the line is not like 'config classification: name,description,priority'");
            }
        });
    }

    private static boolean isNumber(String text) {
        return text.matches("[0-9]+");
    }
}
