package org.sal.formats.product;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.sal.api.Fields;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;

/** The Elastic Common Schema, as Beats, Elastic Agent and Kibana's detections write it. */
public final class Ecs implements Product {
    private static final byte[] ALERT = Bytes.of("alert");
    private static final byte[] SIGNAL = Bytes.of("signal");

    private final Mapper to;
    private final Cell version;
    private final Cell time;
    private final Cell kind;
    private final Cell level;
    private final List<Cell> signs;
    private final Mapping any;
    private final Mapping alert;
    private final Mapping host;

    public Ecs(Mapper to) {
        this.to = to;
        version = to.draft.given("ecs.version");
        time = to.draft.given("@timestamp");
        kind = to.draft.given("event.kind");
        level = to.draft.given("event.severity");
        signs = Stream.of(
                        "event.kind", "event.category", "event.dataset", "event.action", "source.ip", "destination.ip")
                .map(to.draft::given)
                .toList();
        any = new Mapping(to)
                .move(Fields.CREATION_TIME, "@timestamp", "event.start", "event.created")
                .move(Fields.MESSAGEID, "event.id")
                .move(Fields.PROTOCOL, "network.transport")
                .move(Fields.TARGET_SERVICE, "network.protocol")
                .move(Fields.SOURCE_ADDRESS, "source.ip", "client.ip", "source.address")
                .move(Fields.SOURCE_PORT, "source.port", "client.port")
                .move(Fields.SOURCE_NAME, "source.domain")
                .move(Fields.SOURCE_USER, "source.user.name")
                .move(Fields.TARGET_ADDRESS, "destination.ip", "server.ip", "destination.address")
                .move(Fields.TARGET_PORT, "destination.port", "server.port")
                .move(Fields.TARGET_NAME, "destination.domain")
                .move(Fields.TARGET_USER, "destination.user.name", "user.target.name")
                .move(Fields.TECHNIQUE, "threat.technique.subtechnique.id", "threat.technique.id")
                .move(Fields.REFERENCE, "vulnerability.id", "rule.reference")
                .copy(Fields.TARGET_USER, "user.name")
                .copy(Fields.TARGET_PROCESS, "process.name")
                .copy(Fields.PROD_NAME, "observer.product", "event.module", "event.provider", "agent.type");
        alert = new Mapping(to)
                .move(
                        Fields.CLASSIFICATION_TEXT,
                        "kibana.alert.rule.name",
                        "signal.rule.name",
                        "rule.name",
                        "rule.description")
                .copy(Fields.CLASSIFICATION_TEXT, "message", "event.action")
                .move(Fields.SIGNATURE_ID, "kibana.alert.rule.rule_id", "rule.id", "rule.uuid")
                .move(Fields.CATEGORY, "rule.category")
                .move(Fields.SEVERITY, "kibana.alert.severity", "signal.rule.severity", "event.severity")
                .copy(Fields.SEVERITY, "log.level");
        host = new Mapping(to).copy(Fields.TARGET_NAME, "host.name", "host.hostname");
    }

    @Override
    public String label() {
        return "ECS";
    }

    @Override
    public boolean recognises() {
        return version.isPresent() || (time.isPresent() && Cell.anyPresent(signs));
    }

    @Override
    public void map() {
        boolean isAlert = kind.textEquals(ALERT) || kind.textEquals(SIGNAL);
        to.setAlert(isAlert);
        any.apply();
        if (isAlert) {
            alert.apply();
            // ECS leaves the scale to the source.
            if (!to.severity.isPresent()
                    && Set.of("suricata", "snort").contains(to.product.text().toLowerCase(Locale.ROOT))) {
                to.setPriority(Mapper.whole(level));
            }
        }
        if (!to.targetAddress.isPresent()) {
            host.apply();
        }
    }
}
