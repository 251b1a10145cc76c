package org.sal.modules.prerequisites;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Parameter;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a knowledge base in YAML. It works on the document's nodes, so that each mistake is reported with its line. */
final class YamlKnowledge {
    private static final Parameter<Long> LIFETIME = Parameter.duration("lifetime", "1d", "");
    private static final Parameter<AlertType.Stage> STAGE = Parameter.choice("stage", AlertType.Stage.ATTEMPT, "");
    private static final List<String> TYPE_KEYS = Stream.concat(
                    Stream.of("stage", "requires", "gives"),
                    Stream.of(Trait.values()).map(Trait::key))
            .toList();

    private final String file;
    private final KnowledgeBase base;

    YamlKnowledge(String file, KnowledgeBase base) {
        this.file = file;
        this.base = base;
    }

    void read(InputStream in) {
        Map<String, NodeTuple> sections = entries(compose(in), List.of("facts", "types"));
        Collection<NodeTuple> facts =
                entries(value(sections, "facts"), List.of()).values();
        facts.forEach(this::declare);
        for (NodeTuple fact : facts) {
            Fact given = parse(fact.getKeyNode());
            texts(value(entries(fact.getValueNode(), List.of()), "implies"))
                    .forEach(implied -> base.imply(given, use(implied, given.arguments())));
        }
        base.addTypes(entries(value(sections, "types"), List.of()).values().stream()
                .map(this::readType)
                .toList());
    }

    private Node compose(InputStream in) {
        try {
            Node document = new Yaml(new LoaderOptions()).compose(new UnicodeReader(in));
            if (document == null) {
                throw new SalException(file + " is empty; a knowledge base has facts and types.");
            }
            return document;
        } catch (MarkedYAMLException invalid) {
            String hint = String.valueOf(invalid.getContext()).contains("alias")
                            || invalid.getProblem().contains("alias")
                    ? "; a pattern that starts with * needs quotes"
                    : "";
            throw new SalException(
                    file + ":" + (invalid.getProblemMark().getLine() + 1) + ": the YAML is not valid: "
                            + invalid.getProblem() + hint + ".",
                    invalid);
        } catch (YAMLException invalid) {
            boolean encoding = invalid.getCause() instanceof java.nio.charset.CharacterCodingException;
            throw new SalException(
                    file + ": "
                            + (encoding
                                    ? "it is not UTF-8; save it in that encoding"
                                    : "the YAML cannot be read: " + invalid.getMessage())
                            + ".",
                    invalid);
        }
    }

    private void declare(NodeTuple declaration) {
        Fact fact = parse(declaration.getKeyNode());
        if (base.arities().getOrDefault(fact.predicate(), fact.arguments().size())
                != fact.arguments().size()) {
            throw mistake(
                    declaration.getKeyNode(),
                    "the fact " + fact.predicate() + " is already declared with another number of arguments");
        }
        base.declare(fact, setting(entries(declaration.getValueNode(), List.of("lifetime", "implies")), LIFETIME));
    }

    private KnowledgeBase.Entry readType(NodeTuple declaration) {
        Map<String, NodeTuple> keys = entries(declaration.getValueNode(), TYPE_KEYS);
        Map<Trait, List<Glob>> patterns = new EnumMap<>(Trait.class);
        for (Trait trait : Trait.values()) {
            patterns.put(
                    trait,
                    texts(value(keys, trait.key())).stream()
                            .map(pattern -> new Glob(text(pattern)))
                            .toList());
        }
        String name = text(declaration.getKeyNode());
        if (patterns.values().stream().allMatch(List::isEmpty)) {
            throw mistake(
                    declaration.getKeyNode(),
                    "the type '" + name
                            + "' matches nothing; give it a signature, cve, group, technique, tactic or classtype");
        }
        Function<String, List<Fact>> facts = key -> texts(value(keys, key)).stream()
                .map(fact -> use(fact, List.of(Fact.SOURCE, Fact.TARGET)))
                .toList();
        return new KnowledgeBase.Entry(
                new AlertType(name, setting(keys, STAGE), facts.apply("requires"), facts.apply("gives")), patterns);
    }

    private <T> T setting(Map<String, NodeTuple> keys, Parameter<T> parameter) {
        Node node = value(keys, parameter.name());
        return parameter
                .parse(node == null ? parameter.defaultText() : text(node), List.of())
                .orElseThrow(
                        () -> mistake(requireNonNull(node), parameter.name() + " must be " + parameter.expected()));
    }

    private Fact parse(Node node) {
        List<String> words = List.of(text(node).split("\\s+", -1));
        if (!words.stream().allMatch(word -> word.matches("[\\p{L}\\w-]+"))) {
            throw mistake(
                    node,
                    "'" + text(node)
                            + "' is not a fact; write its name and arguments with spaces, as in 'scanned source target'");
        }
        return new Fact(words.get(0), words.subList(1, words.size()));
    }

    private Fact use(Node node, List<String> allowedArguments) {
        Fact fact = parse(node);
        Integer arity = base.arities().get(fact.predicate());
        if (arity == null) {
            throw mistake(
                    node,
                    "the fact " + fact.predicate() + " is not declared under facts; there are "
                            + Words.list(new TreeSet<>(base.arities().keySet()), 15));
        }
        if (arity != fact.arguments().size()) {
            throw mistake(node, "the fact " + fact.predicate() + " takes " + Words.count(arity, "argument"));
        }
        if (!allowedArguments.containsAll(fact.arguments())) {
            throw mistake(
                    node, "the arguments of '" + text(node) + "' must be among " + Words.list(allowedArguments, 9));
        }
        return fact;
    }

    /** A mapping's entries. With no allowed keys, any is. */
    private Map<String, NodeTuple> entries(@Nullable Node node, List<String> allowed) {
        Map<String, NodeTuple> entries = new LinkedHashMap<>();
        if (node == null
                || (node instanceof ScalarNode scalar && scalar.getValue().isEmpty())) {
            return entries;
        }
        if (!(node instanceof MappingNode mapping)) {
            throw mistake(node, "this should have lines of the form 'name: value'");
        }
        for (NodeTuple entry : mapping.getValue()) {
            String key = text(entry.getKeyNode());
            if (!allowed.isEmpty() && !allowed.contains(key)) {
                throw mistake(
                        entry.getKeyNode(), "'" + key + "' means nothing here; the keys are " + Words.list(allowed, 9));
            }
            if (entries.put(key, entry) != null) {
                throw mistake(entry.getKeyNode(), "'" + key + "' is given twice");
            }
        }
        return entries;
    }

    private static @Nullable Node value(Map<String, NodeTuple> entries, String key) {
        NodeTuple entry = entries.get(key);
        return entry == null ? null : entry.getValueNode();
    }

    private static List<Node> texts(@Nullable Node node) {
        return node == null ? List.of() : node instanceof SequenceNode list ? list.getValue() : List.of(node);
    }

    private String text(Node node) {
        if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
            return scalar.getValue().replace('\u00A0', ' ').strip();
        }
        throw mistake(node, "this should be some text; put it in quotes if it has a colon or brackets");
    }

    private SalException mistake(Node node, String cause) {
        return new SalException(file + ":" + (node.getStartMark().getLine() + 1) + ": " + cause + ".");
    }
}
