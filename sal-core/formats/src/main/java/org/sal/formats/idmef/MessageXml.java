package org.sal.formats.idmef;

import com.ctc.wstx.stax.WstxInputFactory;
import java.io.StringReader;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.sal.api.Words;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Limits;

/** One IDMEF message as XML text, read with Woodstox. No DTD is read, so no entity can be declared or resolved. */
final class MessageXml {
    /** The one element whose content is any XML. We keep that content as text. */
    static final String XML_TEXT = "xmltext";

    private static final XMLInputFactory XML = new WstxInputFactory();

    static {
        XML.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XML.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        XML.setProperty(com.ctc.wstx.api.WstxInputProperties.P_ALLOW_XML11_ESCAPED_CHARS_IN_XML10, true);
        // A prefix is declared on the root, which a single message does not include.
        XML.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        XML.setProperty(org.codehaus.stax2.XMLInputFactory2.P_LAZY_PARSING, false);
    }

    private final String source;
    private final XMLStreamReader reader;
    private int elements;

    private MessageXml(String source) throws XMLStreamException {
        this.source = source;
        reader = XML.createXMLStreamReader(new StringReader(source));
    }

    /** An element without a name, whose one child is the message. */
    static Element parse(String source) {
        try {
            MessageXml xml = new MessageXml(withControlsEscaped(source));
            xml.reader.nextTag();
            Element holder = new Element();
            xml.readChild(holder, 1);
            while (xml.reader.hasNext()) {
                xml.reader.next();
            }
            xml.reader.close();
            return holder;
        } catch (XMLStreamException invalid) {
            String cause =
                    String.valueOf(invalid.getMessage()).lines().findFirst().orElse("");
            if (cause.contains("Undeclared general entity")) {
                throw new BadRecord("the message uses the XML entity " + cause.substring(cause.indexOf('"'))
                        + ", and SAL resolves none");
            }
            throw new BadRecord(
                    cause.contains("EOF") || cause.contains("end of input")
                            ? "the message has no end tag; it looks cut off"
                            : "the XML is not well-formed: " + Words.shorten(cause, 160));
        }
    }

    /** XML forbids them, but sensors copy them from the traffic that they saw. */
    private static String withControlsEscaped(String source) {
        StringBuilder escaped = new StringBuilder();
        int plain = 0;
        for (int at = 0; at < source.length(); at++) {
            char c = source.charAt(at);
            if (c < ' ' && !XmlText.canHold(c)) {
                escaped.append(source, plain, at).append("&#").append((int) c).append(';');
                plain = at + 1;
            }
        }
        return plain == 0
                ? source
                : escaped.append(source, plain, source.length()).toString();
    }

    private void readChild(Element parent, int depth) throws XMLStreamException {
        if (depth > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        if (++elements > Limits.FIELDS_PER_RECORD) {
            throw Limits.tooManyFields();
        }
        String name = reader.getLocalName().substring(reader.getLocalName().indexOf(':') + 1);
        require(Element.isName(name), name);
        Element element = parent.add(name);
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            String attribute = reader.getAttributeLocalName(i);
            require(Element.isAttributeName(attribute), attribute);
            boolean ourNamespace =
                    attribute.startsWith("xmlns") && reader.getAttributeValue(i).equals(IdmefWriter.NAMESPACE);
            if (!ourNamespace) {
                element.attributes.put(attribute, reader.getAttributeValue(i));
            }
        }
        if (name.equals(XML_TEXT)) {
            element.text = readInnerXml();
            return;
        }
        StringBuilder text = new StringBuilder();
        for (int event = reader.next(); event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                readChild(element, depth + 1);
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(reader.getText());
            }
        }
        // White space is layout, except in the types that carry arbitrary text.
        boolean exact = name.equals("string")
                || name.equals("character")
                || element.attribute("xml:space").equals(Optional.of("preserve"));
        element.text = exact && element.children.isEmpty()
                ? text.toString()
                : text.toString().strip();
    }

    private String readInnerXml() throws XMLStreamException {
        int event = reader.next();
        int start = reader.getLocation().getCharacterOffset();
        for (int open = 0; open > 0 || event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            open += event == XMLStreamConstants.START_ELEMENT ? 1 : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
            if (open > Limits.NESTING) {
                throw Limits.tooDeep();
            }
        }
        return source.substring(start, reader.getLocation().getCharacterOffset())
                .strip();
    }

    private static void require(boolean valid, String name) {
        if (!valid) {
            throw new BadRecord("'" + Words.shorten(name, 40) + "' is not a name that IDMEF could have");
        }
    }
}
