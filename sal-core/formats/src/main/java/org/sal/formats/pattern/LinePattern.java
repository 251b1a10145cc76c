package org.sal.formats.pattern;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.formats.event.Limits;
import org.sal.formats.time.TimeFormat;

/**
 * One kind of line: a regular expression in which {@code %{IP:source_address}} stands for a common value and names its
 * field, as in Logstash's grok.
 */
public final class LinePattern {
    private static final Pattern PLACEHOLDER =
            Pattern.compile("\\\\.|%\\{(\\w+)(?::([^}:]+))?}|\\(\\?<([A-Za-z_@][\\w.@-]*)>");
    private static final String IPV4 = "\\d{1,3}+(?:\\.\\d{1,3}+){3}";
    private static final String IPV6 =
            "(?:\\p{XDigit}{0,4}+:){2,7}(?:" + IPV4 + "|\\p{XDigit}{1,4}+|(?<=::))(?:%\\w++)?";
    private static final String HOSTNAME = "\\w[\\w.-]*";
    private static final String CLOCK = "\\d\\d?:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?";
    private static final Map<String, String> TYPES = Map.ofEntries(
            Map.entry("WORD", "\\w+"),
            Map.entry("NOTSPACE", "\\S+"),
            Map.entry("SPACE", "\\s*"),
            Map.entry("DATA", ".*?"),
            Map.entry("GREEDYDATA", ".*"),
            Map.entry("INT", "[+-]?\\d+"),
            Map.entry("NUMBER", "[+-]?\\d+(?:\\.\\d+)?"),
            Map.entry("IP", IPV4 + "|" + IPV6),
            Map.entry("HOSTNAME", HOSTNAME),
            Map.entry("IPORHOST", IPV6 + "|" + HOSTNAME),
            Map.entry("USER", "[\\w.@$\\\\-]+"),
            Map.entry("TIMESTAMP_ISO8601", "\\d{4}-\\d\\d-\\d\\d[T ]" + CLOCK + "(?:Z|[+-]\\d\\d(?::?\\d\\d)?)?"),
            Map.entry("SYSLOGTIMESTAMP", "[A-Za-z]{3} +\\d\\d? " + CLOCK),
            Map.entry("HTTPDATE", "\\d\\d?/[A-Za-z]{3}/\\d{4}:" + CLOCK + " [+-]\\d{4}"));

    final String name;
    final Pattern expression;

    /** The field of each group named {@code g0}, {@code g1} and so on. */
    final List<String> fields = new ArrayList<>();

    final Map<String, String> constants;
    final @Nullable String program;
    final @Nullable TimeFormat timeFormat;

    /** One of ours, with a field's name and its value for each constant. */
    public static LinePattern of(String template, String... constants) {
        Map<String, String> fixed = new LinkedHashMap<>();
        for (int i = 0; i < constants.length; i += 2) {
            fixed.put(constants[i], constants[i + 1]);
        }
        return new LinePattern("", template, fixed, null, null);
    }

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the template. */
    LinePattern(
            String name,
            String template,
            Map<String, String> constants,
            @Nullable String program,
            @Nullable TimeFormat timeFormat) {
        this.name = name;
        this.constants = constants;
        this.program = program;
        this.timeFormat = timeFormat;
        try {
            expression = Pattern.compile(
                    PLACEHOLDER.matcher(template).replaceAll(found -> Matcher.quoteReplacement(expand(found))),
                    Pattern.DOTALL);
        } catch (PatternSyntaxException invalid) {
            throw new IllegalArgumentException(
                    "this is no regular expression: " + invalid.getDescription()
                            + "; put a backslash before a bracket that stands for itself.",
                    invalid);
        }
    }

    private String expand(java.util.regex.MatchResult found) {
        if (found.group(3) != null) {
            return openGroup(found.group(3));
        }
        if (found.group(1) == null) {
            return found.group();
        }
        String type = TYPES.get(found.group(1));
        if (type == null) {
            throw new IllegalArgumentException("there is no type " + found.group(1) + "; there are "
                    + Words.list(new TreeSet<>(TYPES.keySet()), TYPES.size()) + ".");
        }
        return (found.group(2) == null ? "(?:" : openGroup(found.group(2).strip())) + type + ")";
    }

    private String openGroup(String field) {
        if (field.isEmpty() || field.length() > Limits.FIELD_NAME_LENGTH) {
            throw new IllegalArgumentException("a field's name must have from 1 to 1,024 characters.");
        }
        fields.add(field);
        return "(?<g" + (fields.size() - 1) + ">";
    }
}
