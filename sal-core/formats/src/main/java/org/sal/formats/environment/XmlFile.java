package org.sal.formats.environment;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Streams a document's records, one in memory at a time. It reads no DTD, so it resolves no entity. */
final class XmlFile {
    private static final int DEEPEST = 64;
    private static final int LONGEST_ATTRIBUTE = 1 << 24;

    private XmlFile() {}

    /** As {@link #forEach}, where a scan that was stopped keeps what it had finished. */
    static void forEachOfScan(OpenFile file, String path, Consumer<XmlElement> action) throws IOException {
        forEach(file, Set.of(path), action)
                .ifPresent(end -> file.warn(end + ": the scan is cut off; what it had finished is kept."));
    }

    /** Gives each whole element that a path such as {@code parent/name} ends in. Returns where the file is cut off, if it is. */
    static Optional<Place> forEach(OpenFile file, Set<String> paths, Consumer<XmlElement> action) throws IOException {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(org.codehaus.stax2.XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, DEEPEST);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, LONGEST_ATTRIBUTE);
        long blankLines = file.skipLeadingSpace();
        Function<javax.xml.stream.Location, Place> place =
                at -> new Place(file.name(), blankLines + (at == null ? 1 : at.getLineNumber()));
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(file.text());
            Deque<String> open = new ArrayDeque<>();
            while (xml.hasNext()) {
                xml.next();
                if (xml.isEndElement()) {
                    open.pop();
                } else if (xml.isStartElement() && paths.contains(open.peek() + "/" + xml.getLocalName())) {
                    action.accept(element(xml, place));
                } else if (xml.isStartElement()) {
                    open.push(xml.getLocalName());
                }
            }
            return Optional.empty();
        } catch (WstxEOFException cutOff) {
            return Optional.of(place.apply(cutOff.getLocation()));
        } catch (XMLStreamException broken) {
            if (broken.getCause() instanceof IOException unreadable) {
                throw unreadable;
            }
            String cause = String.valueOf(broken.getMessage())
                    .lines()
                    .findFirst()
                    .orElse("")
                    .replaceAll("\\.$", "");
            throw place.apply(broken.getLocation())
                    .mistake("this is not XML that SAL reads (" + cause + "); export it again.");
        }
    }

    private static XmlElement element(XMLStreamReader xml, Function<javax.xml.stream.Location, Place> place)
            throws XMLStreamException {
        String name = xml.getLocalName();
        Place start = place.apply(xml.getLocation());
        Map<String, String> attributes = new HashMap<>();
        for (int at = 0; at < xml.getAttributeCount(); at++) {
            attributes.put(xml.getAttributeLocalName(at), xml.getAttributeValue(at));
        }
        StringBuilder text = new StringBuilder();
        List<XmlElement> children = new ArrayList<>();
        for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                children.add(element(xml, place));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(xml.getText());
            }
        }
        return new XmlElement(name, attributes, text.toString().strip(), children, start);
    }
}
