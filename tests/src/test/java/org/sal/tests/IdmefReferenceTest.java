package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.engine.Conversion;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.ingest.Ingest;
import org.sal.engine.ingest.Inputs;
import org.sal.engine.ingest.ReadListener;
import org.sal.formats.OutputFormat;
import org.sal.formats.ReadOptions;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** IDMEF against real files and RFC 4765's DTD, judged by the JDK's own XML parser. */
class IdmefReferenceTest {
    /** These break the DTD themselves, and come back as they were. */
    private static final Set<String> INVALID =
            Set.of("crafted-x.6_AlertTime_idmef.xml", "rfc4765-7.3.3_racecondition.xml", "rfc4765-all-in-wrapper.xml");

    @Test
    void everyFileComesBackThroughProtobufAndJsonWithTheSameElementsAndValues(@TempDir Path folder) throws Exception {
        List<Path> files;
        try (Stream<Path> all = Files.list(Project.referenceData("formats/idmef"))) {
            files = all.filter(file -> file.toString().endsWith(".xml"))
                    .sorted()
                    .toList();
        }
        assertThat(files).hasSizeGreaterThan(15);
        for (Path file : files) {
            Path between = file;
            for (OutputFormat format : List.of(OutputFormat.PROTOBUF, OutputFormat.JSONL, OutputFormat.IDMEF)) {
                between = convert(between, format, folder);
            }
            String back = Files.readString(between);
            assertThat(messages(back)).as(file.toString()).isNotEmpty().isEqualTo(messages(Files.readString(file)));
            assertThat(violations(back).isEmpty())
                    .as(file + ": " + violations(back))
                    .isEqualTo(!INVALID.contains(file.getFileName().toString()));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cee",
                "snort-full",
                "suricata-fast",
                "wazuh",
                "suricata-eve/sekoia-mixed-eve.json",
                "suricata-eve/crowdsec-eve.json"
            })
    void otherFormatsBecomeValidIdmef(String input, @TempDir Path folder) throws Exception {
        String xml = Files.readString(convert(Project.referenceData("formats/" + input), OutputFormat.IDMEF, folder));
        assertThat(xml).contains("<AdditionalData");
        assertThat(violations(xml)).isEmpty();
    }

    private static Path convert(Path input, OutputFormat format, Path folder) throws IOException {
        Path output = folder.resolve("out." + format);
        try (OutputStream out = Files.newOutputStream(output)) {
            Conversion.run(
                    new Ingest(
                            Inputs.of(List.of(input.toString())),
                            ReadOptions.DEFAULT,
                            ReadListener.NOTHING_REJECTED,
                            Progress.NONE),
                    new Workers(2),
                    format,
                    out);
        }
        return output;
    }

    private static List<String> violations(String xml) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        factory.setValidating(true);
        DocumentBuilder parser = factory.newDocumentBuilder();
        List<String> violations = new ArrayList<>();
        parser.setErrorHandler(new DefaultHandler() {
            @Override
            public void error(SAXParseException violation) {
                violations.add(violation.getMessage());
            }
        });
        parser.parse(new InputSource(new StringReader(xml.replaceFirst(
                "\\?>",
                "?><!DOCTYPE IDMEF-Message SYSTEM '"
                        + Project.referenceData("formats/idmef/idmef-message.dtd")
                                .toUri() + "'>"))));
        return violations;
    }

    private static List<String> messages(String xml) throws Exception {
        String wrapped = "<all>"
                + xml.replaceAll("<\\?xml.*?\\?>|<!DOCTYPE[^>]*>", "").replaceAll("(</?)idmef:", "$1") + "</all>";
        List<String> messages = new ArrayList<>();
        collect(
                DocumentBuilderFactory.newDefaultInstance()
                        .newDocumentBuilder()
                        .parse(new InputSource(new StringReader(wrapped))),
                messages);
        return messages;
    }

    private static void collect(Node node, List<String> messages) {
        if (Set.of("Alert", "Heartbeat").contains(node.getNodeName())) {
            messages.add(describe(node));
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
            collect(child, messages);
        }
    }

    /** Children of one name keep their order. Between names, the DTD decides. */
    private static String describe(Node node) {
        Map<String, String> parts = new TreeMap<>();
        for (int i = 0; i < node.getAttributes().getLength(); i++) {
            parts.put(
                    "@" + node.getAttributes().item(i).getNodeName(),
                    node.getAttributes().item(i).getNodeValue());
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
            String content = child.getNodeType() == Node.ELEMENT_NODE
                    ? describe(child)
                    : child.getNodeType() == Node.COMMENT_NODE
                            ? ""
                            : child.getTextContent().strip();
            if (!content.isEmpty()) {
                parts.merge(child.getNodeName(), content, String::concat);
            }
        }
        return node.getNodeName() + parts;
    }
}
