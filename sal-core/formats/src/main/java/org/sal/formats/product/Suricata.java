package org.sal.formats.product;

import java.util.Set;
import org.sal.api.Fields;
import org.sal.api.Value;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;

/** Suricata's EVE records, on their own or inside another product's. */
public final class Suricata implements Product {
    private static final byte[] NAME = Bytes.of("suricata");
    private static final byte[] ALERT = Bytes.of("alert");

    private static final byte[] DROP = Bytes.of("drop");

    /** Many other logs have a timestamp and an event type too. */
    private static final Set<String> TYPES_WITHOUT_FLOW_ID = Set.of(
            "stats", "engine", "anomaly", "drop", "packet", "arp", "flow", "netflow", "dns", "http", "tls", "fileinfo");

    private final Mapper to;
    private final Cell flowId;
    private final Cell timestamp;
    private final Cell eventType;
    private final Cell signature;
    private final Cell signatureId;
    private final Cell category;
    private final Cell severity;
    private final Cell protocol;
    private final Cell sourceAddress;
    private final Cell sourcePort;
    private final Cell targetAddress;
    private final Cell targetPort;
    private final Cell techniques;
    private final Cell references;
    private final Cell cves;
    private final Cell ourTechnique;
    private final Cell ourReference;

    /** The prefix is that of the field that holds the EVE record, if any. */
    public Suricata(Mapper to, String prefix) {
        this.to = to;
        Draft record = to.draft;
        flowId = record.given(prefix + "flow_id");
        timestamp = record.given(prefix + "timestamp");
        eventType = record.given(prefix + "event_type");
        signature = record.given(prefix + "alert.signature");
        signatureId = record.given(prefix + "alert.signature_id");
        category = record.given(prefix + "alert.category");
        severity = record.given(prefix + "alert.severity");
        protocol = record.given(prefix + "proto");
        sourceAddress = record.given(prefix + "src_ip");
        sourcePort = record.given(prefix + "src_port");
        targetAddress = record.given(prefix + "dest_ip");
        targetPort = record.given(prefix + "dest_port");
        techniques = record.given(prefix + "alert.metadata.mitre_technique_id");
        references = record.given(prefix + "alert.references");
        cves = record.given(prefix + "alert.metadata.cve");
        ourTechnique = record.standard(Fields.TECHNIQUE);
        ourReference = record.standard(Fields.REFERENCE);
    }

    @Override
    public String label() {
        return "Suricata EVE";
    }

    @Override
    public boolean recognises() {
        return isAlert()
                || (timestamp.isPresent()
                        && eventType.isPresent()
                        && (flowId.isPresent() || TYPES_WITHOUT_FLOW_ID.contains(eventType.text())));
    }

    boolean isAlert() {
        return signature.isPresent() || signatureId.isPresent();
    }

    @Override
    public void map() {
        to.time(timestamp);
        // A drop record repeats the alert that caused it.
        to.setAlert(eventType.textEquals(ALERT) || (isAlert() && !eventType.textEquals(DROP)));
        to.product.setText(NAME);
        to.text(to.signature, signature);
        to.text(to.signatureId, signatureId);
        to.text(to.category, category);
        to.setPriority(Mapper.whole(severity));
        to.text(to.protocol, protocol);
        to.address(to.sourceAddress, sourceAddress);
        to.port(to.sourcePort, sourcePort);
        to.address(to.targetAddress, targetAddress);
        to.port(to.targetPort, targetPort);
        to.list(ourTechnique, techniques);
        to.list(ourReference, references);
        if (cves.isPresent()) {
            // Rule metadata allows no hyphens, so it writes CVE_2021_44228.
            ourReference.add(new Value.Many(cves.value().items().stream()
                    .map(cve -> Value.of(cve.text().replace('_', '-')))
                    .toList()));
        }
    }
}
