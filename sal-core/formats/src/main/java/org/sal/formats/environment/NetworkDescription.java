package org.sal.formats.environment;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.api.environment.Host;
import org.sal.formats.Spelling;
import org.sal.formats.product.Mapper;
import org.yaml.snakeyaml.nodes.Node;

/** Reads the description of a network that a person writes. Nothing in it is ignored: a mistake stops the run. */
final class NetworkDescription {
    private static final List<String> KEYS = List.of("entry", "networks", "hosts");
    private static final List<String> HOST_KEYS = List.of("addresses", "vulnerabilities", "value", "services");
    private static final List<String> VALUES = List.of("low", "medium", "high", "critical");
    private static final Pattern SERVICE = Pattern.compile("([1-9][0-9]{0,4})/(tcp|udp|sctp)(?: +(.*))?");

    private final YamlFile yaml;
    private final Facts facts;
    private final Map<String, String> owners = new HashMap<>();

    private NetworkDescription(YamlFile yaml, Facts facts) {
        this.yaml = yaml;
        this.facts = facts;
    }

    static void read(OpenFile file, Facts facts) {
        YamlFile yaml = new YamlFile(file.name());
        NetworkDescription description = new NetworkDescription(yaml, facts);
        int before = facts.hosts.size();
        int entriesBefore = facts.entries.size();
        int rangesBefore = facts.ranges.size();
        file.count("networks", 0);
        for (YamlFile.Member part : yaml.members(
                yaml.root(file.text(), "describe networks and hosts"),
                "a network description",
                "hosts: {web: {addresses: [192.0.2.10]}}")) {
            switch (part.key()) {
                case "entry" ->
                    facts.entries.add(new Networks.Entry(yaml.text(part.value(), "a network's name"), part.place()));
                case "networks" -> {
                    List<YamlFile.Member> networks = yaml.members(part.value(), "networks", "{dmz: 192.0.2.0/24}");
                    networks.forEach(description::network);
                    file.count("networks", networks.size());
                }
                case "hosts" ->
                    yaml.members(part.value(), "hosts", "{web: {addresses: [192.0.2.10]}}")
                            .forEach(description::host);
                default -> throw unknown(part, KEYS);
            }
        }
        if (facts.entries.size() == entriesBefore && facts.ranges.size() > rangesBefore) {
            file.warn(
                    file.name()
                            + " has networks but no entry; unless another file names it, add entry: NETWORK to say where attacks come from.");
        }
        file.countHosts(facts.hosts.subList(before, facts.hosts.size()));
    }

    private void network(YamlFile.Member network) {
        facts.networks.add(network.key());
        for (Node item : yaml.items(network.value())) {
            String range = yaml.text(item, "a range");
            Prefix prefix = Prefix.ofRange(range);
            if (prefix == null) {
                throw wrong(item, range, "a range; write it like 192.0.2.0/24.");
            }
            facts.ranges.add(new Networks.Range(network.key(), range, prefix, yaml.place(item)));
        }
    }

    private void host(YamlFile.Member described) {
        HostFacts host = new HostFacts();
        host.describedAt = described.place();
        host.names.add(described.key());
        for (YamlFile.Member part : yaml.members(described.value(), "a host", "{addresses: [192.0.2.10]}")) {
            switch (part.key()) {
                case "addresses" ->
                    yaml.items(part.value()).forEach(item -> host.addresses.add(address(item, described.key())));
                case "vulnerabilities" ->
                    yaml.items(part.value()).forEach(item -> host.vulnerabilities.add(vulnerability(item)));
                case "services" -> yaml.items(part.value()).forEach(item -> addService(item, host));
                case "value" -> host.worth = worth(part.value());
                default -> throw unknown(part, HOST_KEYS);
            }
        }
        if (host.addresses.isEmpty()) {
            throw described
                    .place()
                    .mistake(described.key() + " has no address; add addresses: [192.0.2.10] or the like.");
        }
        facts.hosts.add(host);
    }

    private String address(Node item, String host) {
        String written = yaml.text(item, "an address");
        if (Prefix.ofAddress(written) == null) {
            throw wrong(item, written, "an address; write it like 192.0.2.10 or 2001:db8::10.");
        }
        String address = Mapper.shortest(written);
        String owner = owners.put(address, host + " on line " + yaml.place(item).line());
        if (owner != null) {
            throw yaml.place(item).mistake(written + " already belongs to " + owner + "; keep one.");
        }
        return address;
    }

    private String vulnerability(Node item) {
        String written = yaml.text(item, "a CVE id");
        return Cves.parse(written).orElseThrow(() -> wrong(item, written, "a CVE id; write it like CVE-2021-41773."));
    }

    private void addService(Node item, HostFacts host) {
        String written = yaml.text(item, "a service");
        Matcher service = SERVICE.matcher(written);
        if (!service.matches() || Integer.parseInt(service.group(1)) > 65_535) {
            throw wrong(item, written, "a service; write it like 22/tcp ssh.");
        }
        host.addService(service.group(1) + "/" + service.group(2), Objects.requireNonNullElse(service.group(3), ""));
    }

    private Host.Worth worth(Node item) {
        String written = yaml.text(item, "a value");
        if (!VALUES.contains(written.toLowerCase(Locale.ROOT))) {
            throw wrong(
                    item,
                    written,
                    "a value; use low, medium, high or critical." + Spelling.suggestion(written, VALUES));
        }
        return Host.Worth.valueOf(written.toUpperCase(Locale.ROOT));
    }

    private SalException wrong(Node item, String written, String expected) {
        return yaml.place(item).mistake("'" + Words.shorten(written, 60) + "' is not " + expected);
    }

    private static SalException unknown(YamlFile.Member member, List<String> keys) {
        return member.place()
                .mistake("'" + member.key() + "' is not a key here; the keys are " + Words.list(keys, keys.size()) + "."
                        + Spelling.suggestion(member.key(), keys));
    }
}
