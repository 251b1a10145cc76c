package org.sal.formats.environment;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a label such as {@code vulExists(web,'CVE-2021-41773',httpd)} is about. */
record MulvalLabel(@Nullable String host, @Nullable String vulnerability) {
    private static final Pattern TERM = Pattern.compile("([a-z]\\w*)\\((.*)\\)");
    private static final Pattern ARGUMENT = Pattern.compile("'([^']*)'|([^,'\\s]+)");

    static MulvalLabel of(String label) {
        Matcher term = TERM.matcher(label);
        if (!term.matches()) {
            return new MulvalLabel(null, null);
        }
        List<String> arguments = ARGUMENT.matcher(term.group(2))
                .results()
                .map(found -> found.group(1) == null ? found.group(2) : found.group(1))
                .toList();
        String first = arguments.isEmpty() ? null : arguments.get(0);
        String second = arguments.size() < 2 ? null : arguments.get(1);
        return switch (term.group(1)) {
            case "vulExists" -> new MulvalLabel(first, asCve(second));
            case "vulProperty", "cvss" -> new MulvalLabel(null, asCve(first));
            case "hacl", "hasAccount" -> new MulvalLabel(second, null);
            case "principalCompromised", "competent", "inCompetent" -> new MulvalLabel(null, null);
            default -> new MulvalLabel(first, null);
        };
    }

    private static @Nullable String asCve(@Nullable String name) {
        return name == null ? null : Cves.parse(name).orElse(name);
    }
}
