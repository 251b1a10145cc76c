package org.sal.modules.sigma.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.sal.api.Words;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Reads one YAML document into nodes. It builds no objects that the document names. */
final class YamlReader {
    private static final int MOST_CHARACTERS = 8 << 20;
    private static final int MOST_NODES = 500_000;
    private static final int DEEPEST = 32;

    private final Parser parser;
    private final int firstLine;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long nodes;

    private record Anchored(Node node, long size) {}

    private YamlReader(String text, int firstLine) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MOST_CHARACTERS);
        parser = new ParserImpl(new StreamReader(text), options);
        this.firstLine = firstLine;
    }

    /** A file's documents by their first lines. They are cut apart before parsing, so that a broken one spoils only itself. */
    static Map<Integer, String> split(String text) {
        Map<Integer, String> documents = new LinkedHashMap<>();
        int start = 0;
        int line = 1;
        for (int at = text.indexOf("\n---"); at >= 0; at = text.indexOf("\n---", at + 1)) {
            if (at + 4 == text.length() || Character.isWhitespace(text.charAt(at + 4))) {
                String document = text.substring(start, at + 1);
                documents.put(line, document);
                line += (int) document.chars().filter(c -> c == '\n').count();
                start = at + 1;
            }
        }
        documents.put(line, text.substring(start));
        documents
                .values()
                .removeIf(document -> document.lines()
                        .map(String::strip)
                        .allMatch(row -> row.isEmpty() || row.startsWith("#") || row.startsWith("%")));
        return documents;
    }

    /** Nothing if the document is empty. */
    static Optional<Node.Entries> read(String document, int firstLine) {
        return Optional.ofNullable(PlainYaml.read(document, firstLine)).or(() -> readAny(document, firstLine));
    }

    static Optional<Node.Entries> readAny(String document, int firstLine) {
        if (document.length() > MOST_CHARACTERS) {
            throw new BadRule(
                    firstLine,
                    "the document has more than " + Words.count(MOST_CHARACTERS, "character") + ", which is the limit");
        }
        try {
            YamlReader reader = new YamlReader(document, firstLine);
            reader.parser.getEvent();
            if (reader.parser.getEvent().is(Event.ID.StreamEnd)) {
                return Optional.empty();
            }
            Node root = reader.node(0);
            reader.parser.getEvent();
            if (!reader.parser.checkEvent(Event.ID.StreamEnd)) {
                throw new BadRule(firstLine, "text follows the end of the document; put --- before it");
            }
            return root instanceof Node.Scalar scalar && scalar.isNull()
                    ? Optional.empty()
                    : Optional.of(root.asEntries("a Sigma document"));
        } catch (MarkedYAMLException broken) {
            throw new BadRule(
                    firstLine + broken.getProblemMark().getLine(),
                    "this is not YAML: " + broken.getProblem()
                            + (broken.getContextMark() == null || broken.getContext() == null
                                    ? ""
                                    : ", " + broken.getContext() + " from line "
                                            + (firstLine
                                                    + broken.getContextMark().getLine())));
        } catch (YAMLException | NumberFormatException broken) {
            throw new BadRule(firstLine, "this is not YAML: " + broken.getMessage());
        }
    }

    private Node node(int depth) {
        Event event = parser.getEvent();
        int line = firstLine + event.getStartMark().getLine();
        if (depth > DEEPEST || ++nodes > MOST_NODES) {
            throw new BadRule(
                    line,
                    "the document is nested over " + DEEPEST + " levels or has over " + Words.count(MOST_NODES, "value")
                            + ", which are the limits");
        }
        if (event instanceof AliasEvent alias) {
            Anchored known = anchors.get(alias.getAnchor());
            if (known == null) {
                throw new BadRule(
                        line, "*" + alias.getAnchor() + " names no anchor; put a value that starts with * in quotes");
            }
            nodes += known.size;
            return known.node;
        }
        long before = nodes;
        Node node = event instanceof ScalarEvent scalar
                ? new Node.Scalar(line, scalar.getValue(), scalar.isPlain())
                : event.is(Event.ID.SequenceStart) ? items(line, depth) : entries(line, depth);
        if (event instanceof NodeEvent named && named.getAnchor() != null) {
            anchors.put(named.getAnchor(), new Anchored(node, nodes - before));
        }
        return node;
    }

    private Node items(int line, int depth) {
        List<Node> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth + 1));
        }
        parser.getEvent();
        return new Node.Items(line, items);
    }

    private Node entries(int line, int depth) {
        Map<String, Node> entries = new LinkedHashMap<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            Node key = node(depth + 1);
            String name = key.asText("a key");
            if (entries.put(name, node(depth + 1)) != null) {
                throw new BadRule(
                        key.line(),
                        BadRule.quoted(name) + " is given twice; list its values, or put --- between two rules");
            }
        }
        parser.getEvent();
        Optional.ofNullable(entries.remove("<<"))
                .ifPresent(merged -> merged.asList()
                        .forEach(other -> other.asEntries("'<<'").entries().forEach(entries::putIfAbsent)));
        return new Node.Entries(line, entries);
    }
}
