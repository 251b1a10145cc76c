package org.sal.formats.idmef;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.sal.api.Fields;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.OurNames;

/**
 * Reads one Alert or Heartbeat. Whatever it holds becomes a custom field named by its path, such as {@code
 * idmef.Alert.Analyzer.@analyzerid}, except for values that a standard field holds and {@link IdmefWriter} puts back.
 */
public final class IdmefRecords implements RecordParser {
    static final String PREFIX = "idmef.";
    static final String ALERT = "Alert";
    static final String HEARTBEAT = "Heartbeat";

    private static final Pattern MESSAGE_START = Pattern.compile("<([\\w.-]+:)?(Alert|Heartbeat)\\b");

    private final Mapper mapper;
    private final OurNames ourNames;

    public IdmefRecords(Mapper mapper) {
        this.mapper = mapper;
        ourNames = new OurNames(mapper);
    }

    @Override
    public String parse(byte[] bytes, int from, int to) {
        String source = Bytes.text(bytes, from, to);
        if (!MESSAGE_START.matcher(source).lookingAt()) {
            throw new BadRecord("this stands outside any IDMEF Alert or Heartbeat");
        }
        Element holder = MessageXml.parse(source);
        String kind = holder.all(ALERT).isEmpty() ? HEARTBEAT : ALERT;
        Element message = holder.find(kind)
                .findFirst()
                .orElseThrow(() -> new BadRecord("this is not an IDMEF Alert or Heartbeat"));
        Map<String, Value> carried = CarriedFields.take(message);
        Map<String, Value> event = StandardFields.of(message);
        long time = StandardFields.time(message, mapper.times);
        if (time != Times.NONE) {
            event.put(Fields.CREATION_TIME, new Value.Time(time));
        }
        event.putAll(carried);
        Map<String, Value> paths = message.flatten();
        dropWhatStandardFieldsHold(paths, event);
        paths.forEach((path, value) -> event.putIfAbsent(PREFIX + kind + "." + path, value));
        if (paths.isEmpty()) {
            event.put(PREFIX + kind, new Value.Flag(true));
        }
        event.forEach((name, value) -> mapper.draft.given(name).set(value));
        ourNames.map(kind.equals(ALERT));
        return "IDMEF";
    }

    /** The writer puts a field in its place only if the rest of the message does not give it, so we mirror that. */
    private static void dropWhatStandardFieldsHold(Map<String, Value> paths, Map<String, Value> event) {
        Map<String, Value> rest = new LinkedHashMap<>(paths);
        List<String> held = new ArrayList<>();
        StandardFields.PLACES.forEach((field, place) -> {
            Value value = event.get(field);
            if (value != null && rest.remove(place, Value.of(value.text()))) {
                held.add(field);
            }
        });
        Map<String, Value> givenAnyway = StandardFields.of(Element.of(rest));
        for (String field : held) {
            if (!Objects.equals(event.get(field), givenAnyway.get(field))) {
                paths.remove(StandardFields.PLACES.get(field));
            }
        }
    }
}
