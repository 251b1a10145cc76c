package org.sal.formats.windows;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.event.Renaming;
import org.sal.formats.product.Mapper;

/** Gives the events of Winlogbeat and Elastic Agent their Windows names back. */
final class Winlogbeat {
    private static final Map<String, String> SYSTEM =
            pairs("event_id=EventID channel=Channel log_name=Channel computer_name=Computer provider_name=Provider_Name"
                    + " source_name=Provider_Name provider_guid=Provider_Guid record_id=EventRecordID record_number=EventRecordID"
                    + " version=Version activity_id=Correlation_ActivityID process.pid=Execution_ProcessID"
                    + " process.thread.id=Execution_ThreadID user.identifier=Security_UserID");

    /** Elastic's pipelines move these values to ECS. A number says for which events a name holds, if not for all. */
    private static final String SYSMON = "8,10:process.executable=SourceImage process.executable=Image"
            + " process.command_line=CommandLine process.pid=ProcessId process.entity_id=ProcessGuid"
            + " process.working_directory=CurrentDirectory process.parent.executable=ParentImage"
            + " process.parent.command_line=ParentCommandLine process.parent.pid=ParentProcessId"
            + " process.pe.original_file_name=OriginalFileName process.pe.company=Company process.pe.product=Product"
            + " process.pe.description=Description file.pe.original_file_name=OriginalFileName"
            + " 6,7:file.path=ImageLoaded file.path=TargetFilename 17,18:file.name=PipeName registry.path=TargetObject"
            + " dns.question.name=QueryName source.ip=SourceIp source.port=SourcePort destination.ip=DestinationIp"
            + " destination.port=DestinationPort destination.domain=DestinationHostname network.transport=Protocol"
            + " rule.name=RuleName";

    private static final String OTHERS = "4688:process.executable=NewProcessName process.executable=ProcessName"
            + " process.command_line=CommandLine process.parent.executable=ParentProcessName"
            + " 5152,5156,5157:source.ip=SourceAddress source.ip=IpAddress 5152,5156,5157:source.port=SourcePort"
            + " source.port=IpPort destination.ip=DestAddress destination.port=DestPort source.domain=WorkstationName"
            + " powershell.file.script_block_text=ScriptBlockText";

    private record Moved(Set<Long> events, Cell from, Cell to) {}

    private final Mapper to;
    private final List<Cell> signs;
    private final Cell oldId;
    private final Cell oldLog;
    private final Cell id;
    private final Cell provider;
    private final Cell time;
    private final Renaming current;
    private final Renaming beforeVersion7;
    private final List<Moved> sysmon;
    private final List<Moved> others;

    Winlogbeat(Mapper to) {
        this.to = to;
        Draft draft = to.draft;
        signs = List.of(draft.given("winlog.event_id"), draft.given("winlog.channel"));
        oldId = draft.given("event_id");
        oldLog = draft.given("log_name");
        id = draft.given("EventID");
        provider = draft.given("Provider_Name");
        time = draft.given("@timestamp");
        current = new Renaming(draft, name -> bareName(name, "winlog."));
        beforeVersion7 = new Renaming(draft, name -> bareName(name, ""));
        sysmon = moved(SYSMON);
        others = moved(OTHERS);
    }

    private static Map<String, String> pairs(String list) {
        return Stream.of(list.split(" "))
                .map(pair -> pair.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    private List<Moved> moved(String list) {
        List<Moved> all = new ArrayList<>();
        for (String entry : list.split(" ", -1)) {
            int colon = entry.indexOf(':');
            int equals = entry.indexOf('=');
            all.add(new Moved(
                    colon < 0
                            ? Set.of()
                            : Stream.of(entry.substring(0, colon).split(","))
                                    .map(Long::valueOf)
                                    .collect(Collectors.toSet()),
                    to.draft.given(entry.substring(colon + 1, equals)),
                    to.draft.given(entry.substring(equals + 1))));
        }
        return all;
    }

    private static String bareName(String name, String prefix) {
        if (!name.startsWith(prefix)) {
            return name;
        }
        String rest = name.substring(prefix.length());
        return rest.startsWith("event_data.") || rest.startsWith("user_data.")
                ? WindowsFields.dataName(rest.substring(rest.indexOf('.') + 1))
                : SYSTEM.getOrDefault(rest, name);
    }

    boolean recognises() {
        return Cell.anyPresent(signs) || (oldId.isPresent() && oldLog.isPresent());
    }

    void restoreNames() {
        (Cell.anyPresent(signs) ? current : beforeVersion7).apply();
        if (!id.isPresent()) {
            id.addValueOf(to.draft.given("event.code"));
        }
        to.time(time);
        long event = Mapper.whole(id);
        Cell restored = null;
        for (Moved field : provider.text().endsWith("Sysmon") ? sysmon : others) {
            if (field.from.isPresent()
                    && field.from != restored
                    && (field.events.isEmpty() || field.events.contains(event))) {
                restored = field.from;
                if (!field.to.isPresent()) {
                    field.to.addValueOf(field.from);
                }
            }
        }
    }
}
