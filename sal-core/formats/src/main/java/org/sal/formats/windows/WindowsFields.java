package org.sal.formats.windows;

import java.util.Set;
import org.sal.api.Fields;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.Mapping;

/**
 * Maps a Windows event whose fields have their bare names, such as {@code EventID} and {@code CommandLine}. They all
 * keep those names, because Sigma rules ask for them and ours do not tell {@code IpAddress} from {@code SourceIp}.
 */
final class WindowsFields {
    static final String TIME = "TimeCreated_SystemTime";

    private static final byte[] NAME = Bytes.of("windows");
    private static final Set<String> OF_THE_SYSTEM =
            Set.of("EventID", "Version", "Level", "Task", "Opcode", "Keywords", "EventRecordID", "Channel", "Computer");

    private final Mapper to;
    private final Cell time;
    private final Cell id;
    private final Cell initiated;
    private final Mapping parties;
    private final Mapping asTarget;
    private final Mapping asSource;

    WindowsFields(Mapper to) {
        this.to = to;
        time = to.draft.given(TIME);
        id = to.draft.given("EventID");
        initiated = to.draft.given("Initiated");
        parties = new Mapping(to)
                .copy(Fields.SIGNATURE_ID, "EventID")
                .copy(Fields.SOURCE_ADDRESS, "IpAddress", "SourceIp", "SourceAddress", "ClientAddress")
                .copy(Fields.SOURCE_PORT, "IpPort", "SourcePort")
                .copy(Fields.SOURCE_NAME, "WorkstationName", "Workstation")
                .copy(Fields.SOURCE_USER, "SubjectUserName", "User")
                .copy(Fields.TARGET_ADDRESS, "DestinationIp", "DestAddress")
                .copy(Fields.TARGET_PORT, "DestinationPort", "DestPort")
                .copy(Fields.TARGET_USER, "TargetUserName")
                .copy(Fields.TARGET_PROCESS, "Image", "NewProcessName", "ProcessName");
        asTarget = new Mapping(to).copy(Fields.TARGET_NAME, "Computer");
        asSource = new Mapping(to).copy(Fields.SOURCE_NAME, "Computer");
    }

    /** The name of an event's own value. Sigma leaves out spaces, and the system's fields keep their names. */
    static String dataName(String name) {
        String joined = name.replace(" ", "");
        return joined.isEmpty() ? "Data" : OF_THE_SYSTEM.contains(joined) ? "EventData." + joined : joined;
    }

    void map() {
        to.setAlert(false);
        to.product.setText(NAME);
        takeUtcTime(time);
        if (id.kind() != Cell.Kind.WHOLE && Mapper.whole(id) >= 0) {
            id.setNumber(Cell.Kind.WHOLE, Mapper.whole(id));
        }
        parties.apply();
        if (!to.targetAddress.isPresent()) {
            asTarget.apply();
        } else if (initiated.isPresent()) {
            (initiated.text().equalsIgnoreCase("true") ? asSource : asTarget).apply();
        }
    }

    /** Windows keeps UTC, whether or not a tool writes the zone. */
    void takeUtcTime(Cell from) {
        if (from.isPresent() && !to.time.isPresent()) {
            to.time.setNumber(Cell.Kind.TIME, to.times.readAsUtc(from));
            if (from == time) {
                from.clear();
            }
        }
    }
}
