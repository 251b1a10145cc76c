package org.sal.formats.idmef;

import com.ctc.wstx.api.InvalidCharHandler;
import com.ctc.wstx.api.WstxOutputProperties;
import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamWriter2;
import org.sal.api.Value;
import org.sal.formats.EventWriter;

/** Writes events as one IDMEF document, with each element's children in the order of RFC 4765's DTD. */
public final class IdmefWriter implements EventWriter {
    static final String NAMESPACE = "http://iana.org/idmef";

    private static final List<String> MESSAGE = names(
            "Analyzer CreateTime HeartbeatInterval DetectTime AnalyzerTime Source Target Classification Assessment ToolAlert OverflowAlert CorrelationAlert AdditionalData");
    private static final List<String> PARTY = names("Node User Process Service File");
    private static final Map<String, List<String>> ORDER = Map.ofEntries(
            Map.entry("Alert", MESSAGE),
            Map.entry("Heartbeat", MESSAGE),
            Map.entry("Source", PARTY),
            Map.entry("Target", PARTY),
            Map.entry("Analyzer", names("Node Process Analyzer")),
            Map.entry("Assessment", names("Impact Action Confidence")),
            Map.entry("CorrelationAlert", names("name alertident")),
            Map.entry("OverflowAlert", names("program size buffer")),
            Map.entry("ToolAlert", names("name command alertident")),
            Map.entry("Reference", names("name url")),
            Map.entry("Node", names("location name Address")),
            Map.entry("Address", names("address netmask")),
            Map.entry(
                    "File",
                    names(
                            "name path create-time modify-time access-time data-size disk-size FileAccess Linkage Inode Checksum")),
            Map.entry("FileAccess", names("UserId Permission")),
            Map.entry("Inode", names("change-time number major-device minor-device c-major-device c-minor-device")),
            Map.entry("Linkage", names("name path File")),
            Map.entry("Checksum", names("value key")),
            Map.entry("Process", names("name pid path arg env")),
            Map.entry("Service", names("name port portlist protocol SNMPService WebService")),
            Map.entry(
                    "SNMPService",
                    names(
                            "oid messageProcessingModel securityModel securityName securityLevel contextName contextEngineID command")),
            Map.entry("UserId", names("name number")),
            Map.entry("WebService", names("url cgi http-method arg")));

    private final MessageBuilder messages = new MessageBuilder();
    private final XMLStreamWriter2 xml;

    public IdmefWriter(OutputStream out) throws IOException {
        XMLOutputFactory factory = new WstxOutputFactory();
        factory.setProperty(org.codehaus.stax2.XMLStreamProperties.XSP_NAMESPACE_AWARE, false);
        // Values are escaped before they get here. This is for a field's name.
        factory.setProperty(
                WstxOutputProperties.P_OUTPUT_INVALID_CHAR_HANDLER, new InvalidCharHandler.ReplacingHandler('?'));
        try {
            xml = (XMLStreamWriter2) factory.createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeSpace("\n");
            xml.writeStartElement("IDMEF-Message");
            xml.writeAttribute("xmlns", NAMESPACE);
            xml.writeAttribute("version", "1.0");
        } catch (XMLStreamException failed) {
            throw unwrap(failed);
        }
    }

    private static List<String> names(String names) {
        return List.of(names.split(" ", -1));
    }

    @Override
    public void write(Map<String, Value> event) throws IOException {
        try {
            writeChildren("", messages.build(event), 1);
        } catch (XMLStreamException failed) {
            throw unwrap(failed);
        }
    }

    private void writeChildren(String parentName, Element parent, int depth) throws XMLStreamException {
        List<String> order = ORDER.getOrDefault(parentName, List.of());
        List<String> names = parent.children.keySet().stream()
                .sorted(Comparator.comparingInt(name -> order.contains(name) ? order.indexOf(name) : order.size()))
                .toList();
        for (String name : names) {
            for (Element child : parent.all(name)) {
                newLine(depth);
                writeElement(name, child, depth);
            }
        }
    }

    private void writeElement(String name, Element element, int depth) throws XMLStreamException {
        xml.writeStartElement(name);
        for (Map.Entry<String, String> attribute : element.attributes.entrySet()) {
            xml.writeAttribute(attribute.getKey(), attribute.getValue());
        }
        if (name.equals(MessageXml.XML_TEXT) && XmlText.isWellFormed(element.text)) {
            xml.writeRaw(element.text);
        } else if (!element.text.isEmpty()) {
            xml.writeCharacters(element.text);
        }
        if (!element.children.isEmpty()) {
            writeChildren(name, element, depth + 1);
            newLine(depth);
        }
        xml.writeEndElement();
    }

    private void newLine(int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
    }

    @Override
    public void close() throws IOException {
        try {
            newLine(0);
            xml.writeEndElement();
            xml.writeSpace("\n");
            xml.close();
        } catch (XMLStreamException failed) {
            throw unwrap(failed);
        }
    }

    private static IOException unwrap(XMLStreamException failed) {
        return failed.getCause() instanceof IOException cause ? cause : new IOException(failed.getMessage(), failed);
    }
}
