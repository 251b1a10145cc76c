package org.sal.modules.sigma.rules;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.api.Severity;
import org.sal.api.Words;

/**
 * What a rule says about itself.
 *
 * @param id its {@code id}, else its {@code name}, else its title
 * @param name empty if it has none, as the description may be
 */
public record Heading(
        String id,
        String name,
        String title,
        String file,
        Severity level,
        List<String> techniques,
        List<String> vulnerabilities,
        String description,
        List<String> falsePositives) {
    private static final Pattern TECHNIQUE = Pattern.compile("ATTACK\\.(T[0-9]{4}(\\.[0-9]{3})?)");
    private static final Pattern CVE = Pattern.compile("CVE\\.([0-9]{4})[-.]([0-9]{4,7})");

    static Heading of(Document document) {
        Node.Entries root = document.root();
        String level = root.text("level");
        Severity severity = level.isEmpty()
                ? Severity.MEDIUM
                : level.equalsIgnoreCase("informational") ? Severity.INFO : Severity.named(level);
        if (severity == null) {
            throw new BadRule(
                    root.require("level").line(),
                    "'level' must be informational, low, medium, high or critical, not " + BadRule.quoted(level));
        }
        return new Heading(
                idOf(document),
                root.text("name"),
                titleOf(document),
                document.file(),
                severity,
                tags(root, TECHNIQUE, "$1"),
                tags(root, CVE, "CVE-$1-$2"),
                String.join(" ", root.remarks("description")),
                root.remarks("falsepositives"));
    }

    static String idOf(Document document) {
        return firstOf(document, "id", "name", "title");
    }

    static String titleOf(Document document) {
        return Words.shorten(firstOf(document, "title", "name", "id"), 256);
    }

    private static String firstOf(Document document, String... keys) {
        for (String key : keys) {
            List<String> given = document.root().remarks(key);
            if (!given.isEmpty()) {
                return given.get(0);
            }
        }
        return document.file();
    }

    private static List<String> tags(Node.Entries root, Pattern pattern, String spelling) {
        return root.remarks("tags").stream()
                .map(tag -> pattern.matcher(tag.toUpperCase(Locale.ROOT)))
                .filter(Matcher::matches)
                .map(tag -> tag.replaceFirst(spelling))
                .distinct()
                .toList();
    }
}
