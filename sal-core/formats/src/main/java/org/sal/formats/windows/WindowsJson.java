package org.sal.formats.windows;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Renaming;
import org.sal.formats.json.PlainJsonParser;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.Product;

/** Windows events as JSON or CSV: in the shape of their XML, flat as NXLog and PowerShell write them, or from Winlogbeat. */
public final class WindowsJson implements Product {
    private static final Pattern ATTRIBUTE_MARK = Pattern.compile("\\.#attributes\\.|_attributes\\.|\\.@");
    private static final Pattern TEXT_MARK = Pattern.compile("\\.(#text|Value)$");
    private static final Pattern NAME_OF_ITEM = Pattern.compile("(Data(?:\\.\\d+)?)_Name");

    private final Mapper to;
    private final WindowsFields fields;
    private final Winlogbeat beat;
    private final List<Cell> nested;
    private final List<Cell> ids;
    private final List<Cell> origins;
    private final List<Cell> utcTimes;
    private final List<Cell> otherTimes;
    private final Cell firstItemName;
    private final Cell onlyItemName;
    private final Cell payload;
    private final Cell utcTime;
    private final Renaming bare;
    private final Map<Cell, List<Cell>> flatNames = new LinkedHashMap<>();

    public WindowsJson(Mapper to) {
        this.to = to;
        fields = new WindowsFields(to);
        beat = new Winlogbeat(to);
        nested = cells(
                "Event.System.EventID",
                "Event.System.EventID.#text",
                "Event.System.Channel",
                "System.EventID",
                "System.EventID.#text",
                "System.Channel");
        ids = cells("EventID", "EventId", "EventCode", "Event ID", "Id");
        origins = cells("Channel", "LogName", "Log Name", "Provider_Name", "ProviderName", "SourceName", "Computer");
        utcTimes = cells("SystemTime", "TimeCreated.SystemTime");
        otherTimes = cells("TimeCreated", "@timestamp", "TimeGenerated", "EventTime", "Timestamp", "timestamp");
        firstItemName = to.draft.given("Data.0_Name");
        onlyItemName = to.draft.given("Data_Name");
        payload = to.draft.given("Payload");
        utcTime = to.draft.given("UtcTime");
        bare = new Renaming(to.draft, WindowsJson::bareName);
        flatNames.put(to.draft.given("EventID"), ids.subList(1, ids.size()));
        flatNames.put(to.draft.given("Channel"), cells("LogName", "Log Name"));
        flatNames.put(to.draft.given("Provider_Name"), cells("SourceName", "ProviderName", "Provider"));
        flatNames.put(to.draft.given("Computer"), cells("Hostname", "MachineName", "ComputerName"));
        flatNames.put(to.draft.given("EventRecordID"), cells("RecordNumber", "RecordId", "EventRecordId"));
    }

    private List<Cell> cells(String... names) {
        return Stream.of(names).map(to.draft::given).toList();
    }

    /** The name that {@link WindowsXml} gives the same value. */
    private static String bareName(String name) {
        String path = name.startsWith("Event.") ? name.substring("Event.".length()) : name;
        if (name.contains("xmlns") && !path.startsWith("EventData.xmlns")) {
            return Renaming.DROPPED;
        }
        path = TEXT_MARK.matcher(ATTRIBUTE_MARK.matcher(path).replaceAll("_")).replaceFirst("");
        String rest = path.substring(path.indexOf('.') + 1);
        return switch (path.substring(0, Math.max(0, path.indexOf('.')))) {
            case "System" -> rest.replace('.', '_');
            case "EventData" -> WindowsFields.dataName(rest);
            case "UserData" -> WindowsFields.dataName(rest.substring(rest.lastIndexOf('.') + 1));
            case "RenderingInfo" -> rest.equals("Message") ? rest : path;
            default -> path.startsWith("EventData_") || path.startsWith("RenderingInfo_") ? path : name;
        };
    }

    @Override
    public String label() {
        return "Windows JSON";
    }

    @Override
    public boolean recognises() {
        return Cell.anyPresent(nested) || beat.recognises() || (Cell.anyPresent(origins) && hasNumericId());
    }

    private boolean hasNumericId() {
        for (Cell id : ids) {
            if (Mapper.whole(id) >= 0
                    && (!id.name().equals("Id") || to.draft.given("LogName").isPresent())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void map() {
        if (beat.recognises()) {
            beat.restoreNames();
        } else {
            boolean flat = !Cell.anyPresent(nested);
            if (flat) {
                unpackPayload();
            }
            bare.apply();
            if (firstItemName.isPresent() || onlyItemName.isPresent()) {
                nameItems();
            }
            if (flat) {
                mapFlat();
            }
        }
        fields.map();
    }

    /** EvtxECmd puts the event's own values into a text. */
    private void unpackPayload() {
        if (payload.kind() == Cell.Kind.TEXT
                && (payload.text().startsWith("{\"EventData\":")
                        || payload.text().startsWith("{\"UserData\":"))) {
            byte[] json = Bytes.of(payload.text());
            payload.clear();
            new PlainJsonParser(to.draft).parse(json, 0, json.length);
        }
    }

    /** Plain converters of XML give a list of names and texts. */
    private void nameItems() {
        for (int i = 0, size = to.draft.size(); i < size; i++) {
            Cell name = to.draft.cell(i);
            Matcher item = NAME_OF_ITEM.matcher(name.name());
            if (name.isPresent() && item.matches()) {
                Cell text = to.draft.given(item.group(1));
                Cell named = to.draft.given(WindowsFields.dataName(name.text()));
                name.clear();
                if (named != text) {
                    named.addValueOf(text);
                    text.clear();
                }
            }
        }
    }

    private void mapFlat() {
        flatNames.forEach((bareName, others) -> {
            for (Cell other : others) {
                if (!bareName.isPresent()) {
                    bareName.addValueOf(other);
                    other.clear();
                }
            }
        });
        fields.takeUtcTime(to.draft.given(WindowsFields.TIME));
        utcTimes.forEach(fields::takeUtcTime);
        otherTimes.forEach(to::time);
        fields.takeUtcTime(utcTime);
    }
}
