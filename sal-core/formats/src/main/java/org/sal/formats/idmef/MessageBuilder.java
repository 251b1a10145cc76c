package org.sal.formats.idmef;

import static java.util.Objects.requireNonNull;

import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.sal.api.Fields;
import org.sal.api.Severity;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Limits;
import org.sal.formats.time.TimeReader;

/** Makes the IDMEF message of one event: the original if it came from IDMEF, else a new Alert that loses nothing. */
final class MessageBuilder {
    private final TimeReader times = new TimeReader(ZoneOffset.UTC);

    /** An element without a name, whose one child is the message. */
    Element build(Map<String, Value> event) {
        String heartbeat = IdmefRecords.PREFIX + IdmefRecords.HEARTBEAT;
        String kind = event.keySet().stream().anyMatch(name -> name.startsWith(heartbeat))
                ? IdmefRecords.HEARTBEAT
                : IdmefRecords.ALERT;
        String prefix = IdmefRecords.PREFIX + kind + ".";
        Map<String, Value> paths = new LinkedHashMap<>();
        Map<String, Value> others = new LinkedHashMap<>();
        event.forEach((name, value) -> {
            if (name.startsWith(prefix)
                    && Element.isPath(name.substring(prefix.length()))
                    && XmlText.canHold(value.text())) {
                paths.put(name.substring(prefix.length()), value);
            } else {
                others.put(name, value);
            }
        });
        boolean fromIdmef = others.remove(IdmefRecords.PREFIX + kind) != null || !paths.isEmpty();
        placeStandardFields(paths, others);
        if (!fromIdmef) {
            completeAlert(paths, others);
        }
        Element holder = new Element();
        Element message = holder.add(kind);
        paths.forEach(message::put);
        Map<String, Value> given = StandardFields.of(message);
        given.put(Fields.EVENT_TYPE, Value.of(kind.equals(IdmefRecords.ALERT) ? Fields.IDS : Fields.LOG));
        given.put(Fields.CREATION_TIME, new Value.Time(timeOf(message)));
        others.forEach((name, value) -> {
            if (!value.equals(given.get(name))) {
                CarriedFields.add(message, name, value);
            }
        });
        return holder;
    }

    private long timeOf(Element message) {
        try {
            return StandardFields.time(message, times);
        } catch (BadRecord unreadable) {
            return Times.NONE;
        }
    }

    private static void placeStandardFields(Map<String, Value> paths, Map<String, Value> event) {
        Map<String, Value> givenAnyway = StandardFields.of(Element.of(paths));
        StandardFields.PLACES.forEach((field, place) -> {
            Value value = event.get(field);
            if (value != null && !value.equals(givenAnyway.get(field)) && XmlText.canHold(value.text())) {
                // IDMEF's highest severity is high.
                paths.putIfAbsent(
                        place,
                        field.equals(Fields.SEVERITY) && value.text().equals(Severity.CRITICAL.text())
                                ? Value.of(Severity.HIGH.text())
                                : value);
            }
        });
    }

    /** Adds what the DTD requires, and what has a place that takes more than one path. */
    private static void completeAlert(Map<String, Value> paths, Map<String, Value> event) {
        Value empty = Value.of("");
        paths.put("Analyzer", empty);
        paths.putIfAbsent("Classification.@text", empty);
        long time = event.get(Fields.CREATION_TIME) instanceof Value.Time known ? known.micros() : Times.NONE;
        paths.put("CreateTime", Value.of(time == Times.NONE ? StandardFields.UNKNOWN_TIME : Times.iso(time)));
        paths.put("CreateTime.@ntpstamp", Value.of(time == Times.NONE ? NtpStamp.UNKNOWN : NtpStamp.write(time)));
        if (!paths.containsKey("Target.Process.name")) {
            paths.remove("Target.Process.pid");
        }
        Value protocol = event.get(Fields.PROTOCOL);
        if (protocol != null && paths.containsKey("Target.Service.port") && XmlText.canHold(protocol.text())) {
            paths.put("Target.Service.@iana_protocol_name", protocol);
        }
        for (int i = 1;
                paths.containsKey("Target.Node.Address.address") && event.containsKey(Fields.furtherTarget(i));
                i++) {
            paths.put("Target." + i + ".Node.Address.address", requireNonNull(event.get(Fields.furtherTarget(i))));
        }
        Map.copyOf(paths).forEach((path, address) -> {
            if (path.endsWith(".address") && address.text().matches("[0-9.]+|[\\p{XDigit}:.]+")) {
                paths.put(
                        path.replaceAll("address$", "@category"),
                        Value.of(address.text().contains(":") ? "ipv6-addr" : "ipv4-addr"));
            }
        });
        Value references = event.get(Fields.REFERENCE);
        List<Value> items = references == null || !XmlText.canHold(references.text()) ? List.of() : references.items();
        for (int i = 0; i < Math.min(items.size(), Limits.FIELDS_PER_RECORD / 8); i++) {
            String reference = "Classification.Reference" + (i == 0 ? "" : "." + i);
            String name = items.get(i).text();
            paths.put(reference + ".@origin", Value.of(name.startsWith("CVE-") ? "cve" : "unknown"));
            paths.put(reference + ".name", items.get(i));
            paths.put(reference + ".url", name.contains("://") ? items.get(i) : empty);
        }
    }
}
