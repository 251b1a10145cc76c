package org.sal.formats.pattern;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;
import org.sal.formats.Spelling;
import org.sal.formats.environment.Place;
import org.sal.formats.environment.YamlFile;
import org.sal.formats.event.Limits;
import org.sal.formats.time.TimeFormat;
import org.yaml.snakeyaml.nodes.Node;

/** Reads a pattern file: a list of entries with the keys below. */
final class PatternYaml {
    private static final List<String> KEYS = List.of("name", "match", "program", "time-format", "set");
    private static final String EXAMPLE = "- match: '%{IP:source_address} %{GREEDYDATA:message}'";

    private final YamlFile yaml;

    PatternYaml(String name) {
        yaml = new YamlFile(name);
    }

    List<LinePattern> read(String text) {
        List<LinePattern> patterns = new ArrayList<>();
        for (Node entry : yaml.items(yaml.root(new StringReader(text), "write a pattern"))) {
            Map<String, YamlFile.Member> members = new HashMap<>();
            for (YamlFile.Member member : yaml.members(entry, "a pattern", EXAMPLE)) {
                if (!KEYS.contains(member.key())) {
                    throw member.place()
                            .mistake("a pattern has no '" + member.key() + "', only " + Words.list(KEYS, KEYS.size())
                                    + "." + Spelling.suggestion(member.key(), KEYS));
                }
                members.put(member.key(), member);
            }
            YamlFile.Member match = members.get("match");
            if (match == null || yaml.items(match.value()).isEmpty()) {
                throw placeOf(entry).mistake("the pattern lacks 'match'; write it like " + EXAMPLE + ".");
            }
            for (Node template : yaml.items(match.value())) {
                patterns.add(pattern(template, members, patterns.size() + 1));
            }
        }
        if (patterns.isEmpty()) {
            throw new Place(yaml.name(), 1).mistake("there is no pattern; write one like " + EXAMPLE + ".");
        }
        return List.copyOf(patterns);
    }

    private LinePattern pattern(Node template, Map<String, YamlFile.Member> members, int number) {
        Map<String, String> constants = new LinkedHashMap<>();
        YamlFile.Member set = members.get("set");
        if (set != null) {
            for (YamlFile.Member field : yaml.members(set.value(), "'set'", "set: {severity: high}")) {
                if (field.key().length() > Limits.FIELD_NAME_LENGTH) {
                    throw field.place().mistake("a field's name may have 1,024 characters at most.");
                }
                constants.put(field.key(), yaml.text(field.value(), "a value"));
            }
        }
        TimeFormat format = timeFormat(members.get("time-format"));
        try {
            return new LinePattern(
                    Objects.requireNonNullElse(text(members.get("name")), "pattern " + number),
                    yaml.text(template, "a pattern in single quotes"),
                    constants,
                    text(members.get("program")),
                    format);
        } catch (IllegalArgumentException wrong) {
            throw placeOf(template).mistake(String.valueOf(wrong.getMessage()));
        }
    }

    private @Nullable TimeFormat timeFormat(YamlFile.@Nullable Member member) {
        if (member == null) {
            return null;
        }
        try {
            return new TimeFormat(yaml.text(member.value(), "a format"));
        } catch (IllegalArgumentException wrong) {
            throw member.place()
                    .mistake("this is no time format (" + wrong.getMessage() + "); write it like dd/MM/yyyy HH:mm:ss.");
        }
    }

    private @Nullable String text(YamlFile.@Nullable Member member) {
        return member == null ? null : yaml.text(member.value(), "a " + member.key());
    }

    private Place placeOf(Node node) {
        return new Place(yaml.name(), node.getStartMark().getLine() + 1L);
    }
}
