package org.sal.formats.idmef;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sal.api.Fields;
import org.sal.api.Severity;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.formats.product.Mapper;
import org.sal.formats.time.TimeReader;

/** Which of our standard fields a message gives, and where in a message each belongs. */
final class StandardFields {
    /** The text that goes with {@link NtpStamp#UNKNOWN}. */
    static final String UNKNOWN_TIME = "1900-01-01T00:00:00Z";

    /** The usual place of each field that has one, below Alert or Heartbeat. */
    static final Map<String, String> PLACES = places();

    private static final Pattern IPV4 = Pattern.compile("[0-9]{1,3}(\\.[0-9]{1,3}){3}");
    private static final Pattern HEX_IPV4 = Pattern.compile("0[xX]\\p{XDigit}{8}");
    private static final Pattern NUMBER = Pattern.compile("0|[1-9][0-9]{0,17}");

    private final Map<String, Value> fields = new LinkedHashMap<>();

    private StandardFields() {}

    private static Map<String, String> places() {
        Map<String, String> places = new LinkedHashMap<>();
        places.put(Fields.MESSAGEID, "@messageid");
        places.put(Fields.PROD_NAME, "Analyzer.@name");
        places.put(Fields.CLASSIFICATION_TEXT, "Classification.@text");
        places.put(Fields.SIGNATURE_ID, "Classification.@ident");
        places.put(Fields.SEVERITY, "Assessment.Impact.@severity");
        places.put(Fields.SOURCE_NAME, "Source.Node.name");
        places.put(Fields.SOURCE_ADDRESS, "Source.Node.Address.address");
        places.put(Fields.SOURCE_PORT, "Source.Service.port");
        places.put(Fields.SOURCE_USER, "Source.User.UserId.name");
        places.put(Fields.TARGET_NAME, "Target.Node.name");
        places.put(Fields.TARGET_ADDRESS, "Target.Node.Address.address");
        places.put(Fields.TARGET_PORT, "Target.Service.port");
        places.put(Fields.TARGET_SERVICE, "Target.Service.name");
        places.put(Fields.TARGET_USER, "Target.User.UserId.name");
        places.put(Fields.TARGET_USERID, "Target.User.UserId.number");
        places.put(Fields.TARGET_PROCESS, "Target.Process.name");
        places.put(Fields.TARGET_PROCESSID, "Target.Process.pid");
        return Collections.unmodifiableMap(places);
    }

    /** Everything but the time and the type. */
    static Map<String, Value> of(Element message) {
        StandardFields found = new StandardFields();
        found.readAlert(message);
        message.find("Source").findFirst().ifPresent(found::readSource);
        message.find("Target").findFirst().ifPresent(found::readTarget);
        List<String> targets = message.find("Target")
                .flatMap(StandardFields::addresses)
                .distinct()
                .toList();
        for (int i = 0; i < targets.size(); i++) {
            found.fields.put(i == 0 ? Fields.TARGET_ADDRESS : Fields.furtherTarget(i), Value.of(targets.get(i)));
        }
        return found.fields;
    }

    /** DetectTime, else CreateTime; in each, the stamp wins over the text. */
    static long time(Element message, TimeReader times) {
        for (Element time : Stream.concat(message.find("DetectTime"), message.find("CreateTime"))
                .toList()) {
            long stamped = NtpStamp.read(time.attribute("ntpstamp").orElse(""));
            if (stamped != Times.NONE) {
                return stamped;
            }
            if (!time.text.isEmpty() && !time.text.equals(UNKNOWN_TIME)) {
                return times.read(time.text);
            }
        }
        return Times.NONE;
    }

    private void readAlert(Element message) {
        text(Fields.MESSAGEID, message.attribute("messageid"));
        // Relays wrap the analyzer that raised the alert in their own.
        for (List<Element> analyzers = message.all("Analyzer");
                !analyzers.isEmpty();
                analyzers = analyzers.get(0).all("Analyzer")) {
            Element analyzer = analyzers.get(0);
            text(Fields.PROD_NAME, analyzer.attribute("name").or(() -> analyzer.attribute("model")));
        }
        for (Element classification : message.all("Classification")) {
            text(Fields.CLASSIFICATION_TEXT, classification.attribute("text"));
            text(Fields.SIGNATURE_ID, classification.attribute("ident").filter(ident -> !ident.equals("0")));
        }
        List<Value> references = message.find("Classification", "Reference")
                .flatMap(reference -> reference.firstText("name").or(() -> reference.firstText("url")).stream())
                .map(Value::of)
                .toList();
        if (!references.isEmpty()) {
            fields.put(Fields.REFERENCE, new Value.Many(references));
        }
        text(
                Fields.SEVERITY,
                message.find("Assessment", "Impact")
                        .findFirst()
                        .flatMap(impact -> impact.attribute("severity"))
                        .map(Severity::named)
                        .map(Severity::text));
        text(
                Fields.PROTOCOL,
                Stream.concat(message.find("Target", "Service"), message.find("Source", "Service"))
                        .flatMap(service -> service.attribute("iana_protocol_name").stream())
                        .findFirst()
                        .map(name -> name.toUpperCase(Locale.ROOT)));
    }

    private void readSource(Element source) {
        text(Fields.SOURCE_NAME, source.firstText("Node", "name"));
        text(Fields.SOURCE_ADDRESS, addresses(source).findFirst());
        port(Fields.SOURCE_PORT, source);
        text(Fields.SOURCE_USER, source.firstText("User", "UserId", "name"));
    }

    private void readTarget(Element target) {
        text(Fields.TARGET_NAME, target.firstText("Node", "name"));
        port(Fields.TARGET_PORT, target);
        text(Fields.TARGET_SERVICE, target.firstText("Service", "name"));
        text(Fields.TARGET_USER, target.firstText("User", "UserId", "name"));
        id(Fields.TARGET_USERID, target.firstText("User", "UserId", "number"));
        text(Fields.TARGET_PROCESS, target.firstText("Process", "name"));
        id(Fields.TARGET_PROCESSID, target.firstText("Process", "pid"));
    }

    /** A node's IP addresses. IDMEF also has mail and hardware addresses, and networks. */
    private static Stream<String> addresses(Element party) {
        return party.find("Node", "Address").flatMap(address -> {
            String text = address.firstText("address").orElse("");
            if (HEX_IPV4.matcher(text).matches()) {
                long number = Long.parseLong(text.substring(2), 16);
                return Stream.of((number >> 24) + "." + ((number >> 16) & 255) + "." + ((number >> 8) & 255) + "."
                        + (number & 255));
            }
            boolean ipv6 =
                    (text.contains("::") || text.chars().filter(c -> c == ':').count() == 7)
                            && !text.contains("/")
                            && !address.attribute("category").equals(Optional.of("mac"));
            return IPV4.matcher(text).matches() || ipv6 ? Stream.of(Mapper.shortest(text)) : Stream.empty();
        });
    }

    private void text(String field, Optional<String> text) {
        text.ifPresent(found -> fields.put(field, Value.of(found)));
    }

    private void id(String field, Optional<String> text) {
        text.ifPresent(found ->
                fields.put(field, NUMBER.matcher(found).matches() ? Value.of(Long.parseLong(found)) : Value.of(found)));
    }

    private void port(String field, Element party) {
        party.firstText("Service", "port")
                .filter(port -> port.matches("[0-9]{1,5}"))
                .map(Long::valueOf)
                .filter(port -> port <= 65_535)
                .ifPresent(port -> fields.put(field, Value.of(port)));
    }
}
