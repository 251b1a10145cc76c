package org.sal.formats.product;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.api.Fields;
import org.sal.api.Severity;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;

/** Wazuh's and OSSEC's JSON alerts. One that wraps a Suricata alert is read as that alert, and keeps Wazuh's fields. */
public final class Wazuh implements Product {
    private static final byte[] NAME = Bytes.of("wazuh");
    private static final Pattern IPV4_WITH_PORT = Pattern.compile("([0-9.]{7,15}):([0-9]{1,5})");

    private final Mapper to;
    private final Draft record;
    private final Suricata wrapped;
    private final Cell description;
    private final Cell level;
    private final Cell manager;

    public Wazuh(Mapper to) {
        this.to = to;
        record = to.draft;
        wrapped = new Suricata(to, "data.");
        description = record.given("rule.description");
        level = record.given("rule.level");
        manager = record.given("manager.name");
    }

    @Override
    public String label() {
        return "Wazuh";
    }

    @Override
    public boolean recognises() {
        return level.isPresent()
                || (manager.isPresent() && record.given("agent.id").isPresent());
    }

    @Override
    public void map() {
        to.text(record.standard(Fields.MESSAGEID), record.given("id"));
        if (wrapped.isAlert()) {
            wrapped.map();
        } else {
            mapRule();
            mapParties();
        }
        to.time(record.given("timestamp"));
        to.time(record.given("@timestamp"));
        to.list(record.standard(Fields.TECHNIQUE), record.given("rule.mitre.id"));
        to.list(record.standard(Fields.REFERENCE), record.given("rule.cve"));
        to.list(record.standard(Fields.REFERENCE), record.given("data.vulnerability.cve"));
    }

    private void mapRule() {
        to.product.setText(NAME);
        // The archives hold every event, also those that matched no rule.
        to.setAlert(level.isPresent() || description.isPresent());
        to.text(to.signature, description);
        to.text(to.signatureId, record.given("rule.id"));
        Cell groups = record.given("rule.groups");
        if (groups.isPresent()) {
            to.category.setText(groups.text());
        }
        long number = Mapper.whole(level);
        if (number >= 0) {
            to.setSeverity(
                    number >= 13
                            ? Severity.CRITICAL
                            : number >= 10
                                    ? Severity.HIGH
                                    : number >= 6 ? Severity.MEDIUM : number >= 3 ? Severity.LOW : Severity.INFO);
        }
    }

    private void mapParties() {
        endpoint(to.sourceAddress, to.sourcePort, "data.srcip", "data.srcport");
        endpoint(to.targetAddress, to.targetPort, "data.dstip", "data.dstport");
        to.text(record.standard(Fields.SOURCE_USER), record.given("data.srcuser"));
        to.text(record.standard(Fields.TARGET_USER), record.given("data.dstuser"));
        to.copyText(record.standard(Fields.TARGET_PROCESS), record.given("predecoder.program_name"));
        if (!to.targetAddress.isPresent()) {
            // With no other target, the alert is about the agent's own host.
            to.copyText(to.targetAddress, record.given("agent.ip"));
            to.shortenIpv6(to.targetAddress);
            to.copyText(to.targetName, record.given("predecoder.hostname"));
            to.copyText(to.targetName, record.given("agent.name"));
        }
    }

    /** Some decoders leave the port on the address. */
    private void endpoint(Cell address, Cell port, String addressName, String portName) {
        to.port(port, record.given(portName));
        Cell given = record.given(addressName);
        Matcher parts = IPV4_WITH_PORT.matcher(given.text());
        if (parts.matches() && !port.isPresent() && Integer.parseInt(parts.group(2)) <= 65_535) {
            given.setText(parts.group(1));
            port.setNumber(Cell.Kind.WHOLE, Integer.parseInt(parts.group(2)));
        }
        to.address(address, given);
    }
}
