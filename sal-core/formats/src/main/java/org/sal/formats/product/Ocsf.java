package org.sal.formats.product;

import java.util.List;
import org.sal.api.Fields;
import org.sal.api.Severity;
import org.sal.api.Value;
import org.sal.formats.event.Cell;

/** The Open Cybersecurity Schema Framework, from version 1.0. A finding is an alert. */
public final class Ocsf implements Product {
    private static final int FINDINGS = 2;
    private static final int CLASSES_PER_CATEGORY = 1000;
    private static final List<Severity> BY_ID =
            List.of(Severity.INFO, Severity.LOW, Severity.MEDIUM, Severity.HIGH, Severity.CRITICAL, Severity.CRITICAL);
    private static final int MOST_ITEMS = 100;

    private final Mapper to;
    private final Cell classId;
    private final Cell severityId;
    private final Cell isAlert;
    private final Mapping mapping;
    private final Mapping finding;
    private final Mapping device;

    public Ocsf(Mapper to) {
        this.to = to;
        classId = to.draft.given("class_uid");
        severityId = to.draft.given("severity_id");
        isAlert = to.draft.given("is_alert");
        mapping = new Mapping(to)
                .move(Fields.CREATION_TIME, "time", "time_dt")
                .move(Fields.PROD_NAME, "metadata.product.name")
                .move(Fields.MESSAGEID, "metadata.uid")
                .move(Fields.CLASSIFICATION_TEXT, "finding_info.title", "finding.title")
                .move(Fields.SEVERITY, "severity")
                .move(Fields.CATEGORY, "class_name")
                .move(Fields.PROTOCOL, "connection_info.protocol_name", "evidences.0.connection_info.protocol_name")
                .move(Fields.SOURCE_ADDRESS, "src_endpoint.ip", "evidences.0.src_endpoint.ip")
                .move(Fields.SOURCE_PORT, "src_endpoint.port", "evidences.0.src_endpoint.port")
                .move(Fields.SOURCE_NAME, "src_endpoint.hostname", "evidences.0.src_endpoint.hostname")
                .move(Fields.SOURCE_USER, "actor.user.name")
                .move(Fields.TARGET_ADDRESS, "dst_endpoint.ip", "evidences.0.dst_endpoint.ip")
                .move(Fields.TARGET_PORT, "dst_endpoint.port", "evidences.0.dst_endpoint.port")
                .move(Fields.TARGET_NAME, "dst_endpoint.hostname", "evidences.0.dst_endpoint.hostname")
                .move(Fields.TARGET_SERVICE, "dst_endpoint.svc_name")
                .move(Fields.TARGET_USER, "user.name")
                .copy(Fields.TARGET_PROCESS, "process.name")
                .copy(Fields.SIGNATURE_ID, "finding_info.analytic.uid", "analytic.uid", "metadata.event_code");
        finding = new Mapping(to).copy(Fields.CLASSIFICATION_TEXT, "message", "type_name");
        device = new Mapping(to).copy(Fields.TARGET_ADDRESS, "device.ip").copy(Fields.TARGET_NAME, "device.hostname");
    }

    @Override
    public String label() {
        return "OCSF";
    }

    @Override
    public boolean recognises() {
        return Mapper.whole(classId) >= 0;
    }

    @Override
    public void map() {
        boolean alert = Mapper.whole(classId) / CLASSES_PER_CATEGORY % 100 == FINDINGS
                || (isAlert.kind() == Cell.Kind.FLAG && isAlert.number() != 0);
        to.setAlert(alert);
        mapping.apply();
        long level = Mapper.whole(severityId);
        if (level >= 1 && level <= BY_ID.size()) {
            to.setSeverity(BY_ID.get((int) level - 1));
        }
        if (!to.targetAddress.isPresent()) {
            device.apply();
        }
        if (alert) {
            finding.apply();
            for (String attacks : List.of("attacks.", "finding_info.attacks.")) {
                collect(Fields.TECHNIQUE, attacks, ".technique.uid");
                collect(Fields.TECHNIQUE, attacks, ".sub_technique.uid");
            }
            collect(Fields.REFERENCE, "vulnerabilities.", ".cve.uid");
        }
    }

    private void collect(String field, String array, String member) {
        for (int i = 0; i < MOST_ITEMS; i++) {
            Cell item = to.draft.ifGiven(array + i + member);
            if (item == null || !item.isPresent()) {
                return;
            }
            to.draft.standard(field).add(new Value.Many(List.of(Value.of(item.text()))));
        }
    }
}
