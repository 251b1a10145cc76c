package org.sal.modules.prerequisites;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.sal.api.Resource;
import org.sal.api.SalException;
import org.sal.api.Words;

/**
 * Reads the XML knowledge base of NCSU's Intrusion Alert Correlator. Aggregates have no ports, so arguments that are
 * ports are dropped, and a fact about a service holds for its whole host.
 */
final class NcsuKnowledge {
    /** Keeps these predicates apart from ours. */
    private static final String PREFIX = "ncsu-";

    private record Element(
            String name, Map<String, String> attributes, StringBuilder text, List<Element> children, int line) {
        Stream<Element> all(String wanted) {
            return children.stream().filter(child -> child.name.equals(wanted));
        }
    }

    private final Resource file;
    private final KnowledgeBase base;

    /** Each predicate with the ids of its arguments that are hosts. */
    private final Map<String, Fact> predicates = new HashMap<>();

    NcsuKnowledge(Resource file, KnowledgeBase base) {
        this.file = file;
        this.base = base;
    }

    /** Whether its first character is a bracket, in any encoding. */
    static boolean recognises(Resource file) throws IOException {
        return new String(file.open().readNBytes(200), ISO_8859_1)
                .replaceAll("[^!-~]", "")
                .startsWith("<");
    }

    void read() {
        Element root = parse();
        if (!root.name.equals("KnowledgeBase")) {
            throw mistake(root, "the root is " + root.name + ", not NCSU's KnowledgeBase");
        }
        root.all("Predicates").flatMap(list -> list.all("Predicate")).forEach(this::declare);
        root.all("Implications").flatMap(list -> list.all("Implication")).forEach(this::imply);
        root.all("HyperAlertTypes").flatMap(list -> list.all("HyperAlertType")).forEach(type -> {
            String name = attribute(type, "Name");
            base.supplement(
                    name,
                    new AlertType(
                            name, AlertType.Stage.ATTEMPT, facts(type, "Prerequisite"), facts(type, "Consequence")));
        });
    }

    private void declare(Element predicate) {
        Fact fact = new Fact(
                PREFIX + attribute(predicate, "Name"),
                predicate
                        .all("Arg")
                        .filter(argument -> !attribute(argument, "Attr").startsWith("int"))
                        .map(argument -> attribute(argument, "id"))
                        .toList());
        predicates.put(attribute(predicate, "Name"), fact);
        base.declare(fact, KnowledgeBase.DEFAULT_LIFETIME);
    }

    private void imply(Element implication) {
        Fact given = predicate(
                implication, child(implication, "ImplyingName").text.toString().strip());
        Map<String, String> from = new HashMap<>();
        implication
                .all("ArgMap")
                .forEach(map -> from.put(
                        attribute(child(map, "ImpliedArg"), "id"), attribute(child(map, "ImplyingArg"), "id")));
        Fact implied = predicate(
                        implication,
                        child(implication, "ImpliedName").text.toString().strip())
                .with(id -> from.getOrDefault(id, ""));
        // Where it leaves a host open, the implied fact cannot be instantiated.
        if (given.arguments().containsAll(implied.arguments())) {
            base.imply(given, implied);
        }
    }

    private List<Fact> facts(Element type, String part) {
        List<Fact> facts = new ArrayList<>();
        type.all(part).flatMap(list -> list.all("Predicate")).forEach(use -> {
            Fact declared = predicate(use, attribute(use, "Name"));
            List<String> hosts = use.all("Arg")
                    .map(argument -> attribute(argument, "ArgName"))
                    .filter(name -> name.endsWith("IPAddress"))
                    .map(name -> name.startsWith("Src") ? Fact.SOURCE : Fact.TARGET)
                    .toList();
            if (hosts.size() != declared.arguments().size()) {
                throw mistake(
                        use,
                        "the predicate " + attribute(use, "Name") + " takes "
                                + Words.count(declared.arguments().size(), "host"));
            }
            facts.add(new Fact(declared.predicate(), hosts));
        });
        return facts;
    }

    private Fact predicate(Element place, String name) {
        Fact fact = predicates.get(name);
        if (fact == null) {
            throw mistake(place, "the predicate " + name + " is not declared");
        }
        return fact;
    }

    private Element child(Element parent, String name) {
        return parent.all(name).findFirst().orElseThrow(() -> mistake(parent, parent.name + " lacks its " + name));
    }

    private String attribute(Element element, String name) {
        String value = element.attributes.get(name);
        if (value == null) {
            throw mistake(element, element.name + " lacks its " + name);
        }
        return value.strip();
    }

    private Element parse() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        Element document = new Element("", Map.of(), new StringBuilder(), new ArrayList<>(), 1);
        Deque<Element> open = new ArrayDeque<>(List.of(document));
        try {
            for (XMLStreamReader xml = factory.createXMLStreamReader(file.open()); xml.hasNext(); ) {
                xml.next();
                if (xml.isStartElement()) {
                    Element element = new Element(
                            xml.getLocalName(),
                            new HashMap<>(),
                            new StringBuilder(),
                            new ArrayList<>(),
                            xml.getLocation().getLineNumber());
                    for (int i = 0; i < xml.getAttributeCount(); i++) {
                        element.attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
                    }
                    open.element().children.add(element);
                    open.push(element);
                } else if (xml.isEndElement()) {
                    open.pop();
                } else if (xml.isCharacters()) {
                    open.element().text.append(xml.getText());
                }
            }
        } catch (XMLStreamException invalid) {
            throw new SalException(
                    file.name() + ":"
                            + (invalid.getLocation() == null
                                    ? 1
                                    : invalid.getLocation().getLineNumber()) + ": the XML is not well-formed: "
                            + String.valueOf(invalid.getMessage()).replaceFirst("(?s).*Message: ", ""),
                    invalid);
        }
        return document.children.get(0);
    }

    private SalException mistake(Element element, String cause) {
        return new SalException(file.name() + ":" + element.line + ": " + cause + ".");
    }
}
