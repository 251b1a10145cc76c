package org.sal.modules.sigma.rules;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Compute;
import org.sal.api.Resource;
import org.sal.api.Words;
import org.sal.modules.common.detection.Entry;
import org.sal.modules.sigma.match.Condition;

/** All that some files hold: the rules that can run, with their filters, mappings and references resolved, and why others cannot. */
public final class RuleSet {
    private static final int LONGEST_CHAIN = 16;

    private final List<Document> documents;
    private final Entry[] entries;
    private final @Nullable Rule[] rules;
    private final Map<String, List<Integer>> placesOfName = new HashMap<>();
    private final Map<String, List<String>> placeholders = new HashMap<>();
    private final Map<Integer, Integer> chainLengths = new HashMap<>();
    private final Set<Rule> onlyParts = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    /** Filters whose ids are in {@code skipped} are not applied. */
    public RuleSet(List<Resource> files, Set<String> skipped, Compute compute) {
        // Of two rules with one id, that in a file of its own replaces that in an archive.
        documents = Document.of(files, compute).stream()
                .sorted(Comparator.comparing(Document::archived).thenComparing(Document::file))
                .toList();
        entries = documents.stream().map(RuleSet::entryOf).toArray(Entry[]::new);
        rules = new Rule[entries.length];
        List<Mappings.Mapping> own = new ArrayList<>();
        forEach("mapping", place -> readMapping(documents.get(place).root(), own));
        Mappings mappings = new Mappings(own);
        compute.each(
                placesOf("rule"),
                place ->
                        attempt(place, at -> rules[at] = new DetectionRule(documents.get(at), mappings, placeholders)));
        forEach("correlation", place -> rules[place] = new Correlation(documents.get(place)));
        indexNames();
        forEach("filter", place -> applyFilter(place, skipped));
        placesOf("correlation").forEach(place -> link(place, new ArrayList<>()));
        findParts();
        describe();
    }

    private static Entry entryOf(Document document) {
        String kind = document.has("correlation")
                ? "correlation"
                : document.has("detection")
                        ? "rule"
                        : document.has("filter")
                                ? "filter"
                                : document.has("mappings") || document.has("placeholders") ? "mapping" : "";
        String problem = document.fault() != null
                ? document.fault().why()
                : !kind.isEmpty()
                        ? null
                        : document.has("transformations")
                                ? "this is a pySigma pipeline; write its fields and placeholders as a mapping"
                                : "it has no 'detection', 'correlation', 'filter', 'mappings' or 'placeholders'";
        return new Entry(
                Heading.idOf(document),
                Heading.titleOf(document),
                kind,
                document.file(),
                document.root().line(),
                "",
                problem);
    }

    private List<Integer> placesOf(String kind) {
        return IntStream.range(0, entries.length)
                .filter(place -> entries[place].kind().equals(kind) && entries[place].problem() == null)
                .boxed()
                .toList();
    }

    private void forEach(String kind, IntConsumer work) {
        placesOf(kind).forEach(place -> attempt(place, work));
    }

    private boolean attempt(int place, IntConsumer work) {
        try {
            work.accept(place);
            return true;
        } catch (BadRule fault) {
            entries[place] = entries[place].refused(fault.line, fault.why());
            rules[place] = null;
            return false;
        }
    }

    private void readMapping(Node.Entries root, List<Mappings.Mapping> own) {
        Node.Entries section = root.section("placeholders");
        section.entries()
                .keySet()
                .forEach(name -> placeholders
                        .computeIfAbsent(name.toLowerCase(Locale.ROOT), unseen -> new ArrayList<>())
                        .addAll(section.texts(name)));
        if (root.find("mappings").isPresent()) {
            own.addAll(Mappings.read(root));
        }
    }

    private void indexNames() {
        Map<String, Integer> firstWithId = new HashMap<>();
        for (int place = 0; place < entries.length; place++) {
            Document document = documents.get(place);
            Integer first = rules[place] != null && document.has("id")
                    ? firstWithId.putIfAbsent(entries[place].id(), place)
                    : null;
            if (first != null && !(document.sharesId() && document.file().equals(entries[first].file()))) {
                entries[place] = entries[place].refused(
                        entries[place].line(),
                        "the rule at " + entries[first].place() + " has the same id, and runs in its place");
                rules[place] = null;
            } else if (document.has("detection") || document.has("correlation")) {
                for (String name : Stream.concat(
                                Stream.of(entries[place].id()), document.root().remarks("name").stream())
                        .distinct()
                        .toList()) {
                    placesOfName
                            .computeIfAbsent(name, unseen -> new ArrayList<>())
                            .add(place);
                }
            }
        }
    }

    /** A name means the rule in the same file, if there is one. */
    private int placeOf(String reference, int from, int line) {
        List<Integer> all = placesOfName.getOrDefault(reference, List.of());
        List<Integer> near = all.stream()
                .filter(place -> entries[place].file().equals(entries[from].file()))
                .toList();
        List<Integer> meant = near.isEmpty() ? all : near;
        if (meant.size() != 1) {
            throw new BadRule(
                    line,
                    meant.isEmpty()
                            ? "no rule has the id or name " + BadRule.quoted(reference)
                            : BadRule.quoted(reference) + " names the rules at "
                                    + Words.list(
                                            meant.stream()
                                                    .map(place -> entries[place].place())
                                                    .toList(),
                                            3));
        }
        return meant.get(0);
    }

    private void applyFilter(int place, Set<String> skipped) {
        Node.Entries root = documents.get(place).root();
        Node.Entries section = root.require("filter").asEntries("'filter'");
        int line = section.require("rules").line();
        List<String> references = section.texts("rules");
        Condition condition = Detection.of(section, placeholders, "rules");
        LogSource source = LogSource.of(root);
        Stream<Integer> named = references.equals(List.of("any"))
                ? IntStream.range(0, rules.length).boxed()
                : references.stream().flatMap(reference -> placesOfName.getOrDefault(reference, List.of()).stream());
        List<DetectionRule> narrowed = named.distinct()
                .flatMap(at -> rules[at] instanceof DetectionRule rule && source.covers(rule.source)
                        ? Stream.of(rule)
                        : Stream.empty())
                .toList();
        if (narrowed.isEmpty()) {
            throw new BadRule(line, "it names no detection rule that runs and has its log source");
        }
        if (skipped.contains(entries[place].id())) {
            return;
        }
        // The specification writes what to leave out, and pySigma what to keep, as in "not selection".
        boolean keeps = Detection.holdsByDefault(section, "rules");
        if (!keeps) {
            notes.add(
                    "The filter at " + entries[place].place()
                            + " leaves out the events that meet its condition. pySigma would keep only those; with 'not' before the condition both agree.");
        }
        narrowed.forEach(rule -> rule.narrow(keeps ? condition : new Condition.Not(condition)));
        List<String> unknown = references.stream()
                .filter(reference -> !reference.equals("any") && !placesOfName.containsKey(reference))
                .toList();
        if (!unknown.isEmpty()) {
            notes.add("The filter at " + entries[place].place() + " names rules that are not loaded: "
                    + Words.list(unknown, 3) + ".");
        }
    }

    private void link(int place, List<Integer> waiting) {
        if (rules[place] instanceof Correlation correlation && !chainLengths.containsKey(place)) {
            waiting.add(place);
            attempt(
                    place,
                    at -> correlation.link(correlation.references.stream()
                            .map(reference -> linked(reference, correlation.referencesLine, waiting))
                            .toList()));
            waiting.remove(waiting.size() - 1);
        }
    }

    /** The rule that the last of the waiting correlations names, itself linked. */
    private Rule linked(String reference, int line, List<Integer> waiting) {
        int from = waiting.get(waiting.size() - 1);
        int place = placeOf(reference, from, line);
        if (waiting.contains(place)) {
            throw new BadRule(line, "through " + BadRule.quoted(reference) + " it depends on itself");
        }
        if (waiting.size() <= LONGEST_CHAIN) {
            link(place, waiting);
        }
        if (chainLengths.merge(from, chainLengths.getOrDefault(place, 0) + 1, Math::max) > LONGEST_CHAIN
                || waiting.size() > LONGEST_CHAIN) {
            throw new BadRule(
                    line, "it is part of a chain of more than " + LONGEST_CHAIN + " correlations, which is the limit");
        }
        return Optional.ofNullable(rules[place])
                .orElseThrow(
                        () -> new BadRule(line, "it needs " + BadRule.quoted(reference) + ", which cannot be run"));
    }

    private void findParts() {
        List<Correlation> correlations = rules().stream()
                .filter(Correlation.class::isInstance)
                .map(Correlation.class::cast)
                .toList();
        correlations.forEach(correlation -> onlyParts.addAll(correlation.rules()));
        correlations.stream()
                .filter(correlation -> correlation.generate)
                .forEach(correlation -> correlation.rules().forEach(onlyParts::remove));
    }

    private void describe() {
        for (int place = 0; place < entries.length; place++) {
            Entry entry = entries[place];
            Rule rule = rules[place];
            String about = rule == null
                    ? entry.kind()
                    : (onlyParts.contains(rule)
                                    ? "part of a correlation"
                                    : rule.heading.level().text()) + ", "
                            + (rule instanceof DetectionRule detection ? detection.source : ((Correlation) rule).type);
            entries[place] = new Entry(
                    entry.id(), entry.title(), entry.kind(), entry.file(), entry.line(), about, entry.problem());
        }
    }

    public List<Entry> entries() {
        return List.of(entries);
    }

    public List<Rule> rules() {
        return Stream.of(rules).filter(Objects::nonNull).toList();
    }

    /** Whether its matches count only through the correlations that name it. */
    public boolean isOnlyPart(Rule rule) {
        return onlyParts.contains(rule);
    }

    public List<String> notes() {
        return notes;
    }
}
