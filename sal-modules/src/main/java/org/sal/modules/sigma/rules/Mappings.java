package org.sal.modules.sigma.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.modules.sigma.match.Condition;
import org.sal.modules.sigma.match.FieldMap;
import org.sal.modules.sigma.match.Glob;

/** Turns log sources into scopes, by the user's mappings and then ours. */
final class Mappings {
    private static final String ANY_SERVICE = "*";
    private static final Set<String> KEYS = Set.of("logsource", "within", "events", "fields", "prefixes");

    private final List<Mapping> all = new ArrayList<>();
    private final Map<LogSource, List<Scope>> scopes = new HashMap<>();

    /** Its events meet all of the selections. Without any it only adds fields, to every log source that its own covers. */
    record Mapping(LogSource source, List<Node> selections, FieldMap fields) {}

    Mappings(List<Mapping> own) {
        all.addAll(own);
        try (InputStream in = requireNonNull(Mappings.class.getResourceAsStream("mappings.yaml"))) {
            all.addAll(read(
                    YamlReader.read(new String(in.readAllBytes(), UTF_8), 1).orElseThrow()));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    static List<Mapping> read(Node.Entries document) {
        List<Mapping> mappings = new ArrayList<>();
        for (Node node : document.require("mappings").asList()) {
            Node.Entries entry = node.asEntries("a mapping");
            entry.entries().keySet().stream()
                    .filter(key -> !KEYS.contains(key))
                    .findFirst()
                    .ifPresent(key -> {
                        throw new BadRule(
                                entry.line(),
                                "a mapping has logsource, within, events, fields and prefixes, and no "
                                        + BadRule.quoted(key));
                    });
            Node.Entries fields = entry.section("fields");
            Map<String, List<String>> names = new HashMap<>();
            fields.entries().keySet().forEach(name -> names.put(name, fields.texts(name)));
            Mapping mapping = new Mapping(
                    LogSource.of(entry),
                    Stream.of("within", "events")
                            .flatMap(key -> entry.find(key).stream())
                            .toList(),
                    new FieldMap(names, entry.texts("prefixes"), false));
            // A mistake is told with the mapping, and not with each rule that meets it.
            Condition unused = eventsOf(mapping, mapping.source);
            mappings.add(mapping);
        }
        return mappings;
    }

    private static Condition eventsOf(Mapping mapping, LogSource source) {
        return Condition.all(mapping.selections.stream()
                .map(selection -> Detection.selection(selection, Map.of("service", List.of(source.service()))))
                .toList());
    }

    /** Rules of one log source get the same objects. */
    synchronized List<Scope> scopesOf(LogSource source, int line) {
        return scopes.computeIfAbsent(source, unseen -> {
            List<Mapping> found = selecting(source);
            if (!found.isEmpty()) {
                return found.stream()
                        .map(mapping -> new Scope(
                                eventsOf(mapping, source),
                                fieldsOf(
                                        mapping.source.product().isEmpty()
                                                        || !source.product().isEmpty()
                                                ? source
                                                : mapping.source,
                                        mapping)))
                        .toList();
            }
            // Without its channel or event ids, such a rule would match events that it was not written for.
            if (source.product().equals("windows")) {
                throw new BadRule(
                        line,
                        "SAL does not know which events the log source " + BadRule.quoted(source.toString())
                                + " has; add a mapping");
            }
            Condition events = source.product().isEmpty()
                    ? Condition.ALWAYS
                    : new Condition.Text(Fields.PROD_NAME, List.of(new Glob(source.product(), false)));
            return List.of(new Scope(events, fieldsOf(source, null)));
        });
    }

    /** The mappings of the log source itself, or else those of the nearest that has any. */
    private List<Mapping> selecting(LogSource source) {
        List<Predicate<LogSource>> nearest = List.of(
                source::equals,
                other -> !source.category().isEmpty()
                        && other.equals(new LogSource(source.product(), source.category(), "")),
                other -> !source.service().isEmpty()
                        && other.equals(new LogSource(source.product(), "", source.service())),
                other -> source.category().isEmpty() && other.equals(new LogSource(source.product(), "", ANY_SERVICE)),
                other -> source.product().isEmpty()
                        && !source.covers(new LogSource("", "", ""))
                        && source.covers(other));
        return nearest.stream()
                .map(near -> all.stream()
                        .filter(mapping -> !mapping.selections.isEmpty() && near.test(mapping.source))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    @SuppressWarnings("ReferenceEquality") // Two mappings may be equal, and only this one selected the events.
    private FieldMap fieldsOf(LogSource source, @Nullable Mapping selecting) {
        Map<String, List<String>> names = new HashMap<>();
        List<String> prefixes = new ArrayList<>();
        for (Mapping mapping : all) {
            if (mapping == selecting || (mapping.selections.isEmpty() && mapping.source.covers(source))) {
                mapping.fields
                        .names()
                        .forEach((name, fields) -> names.computeIfAbsent(name, unseen -> new ArrayList<>())
                                .addAll(fields));
                prefixes.addAll(mapping.fields.prefixes());
            }
        }
        // Windows events keep their names, and there an absent Product or Description is absent.
        return new FieldMap(names, prefixes, !source.product().equals("windows"));
    }
}
