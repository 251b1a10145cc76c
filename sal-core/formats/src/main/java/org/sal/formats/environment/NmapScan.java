package org.sal.formats.environment;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads {@code nmap -oX}: the hosts that are up, their open ports, and the CVEs that scripts report. */
final class NmapScan {
    private NmapScan() {}

    static void read(OpenFile file, Facts facts) throws IOException {
        List<HostFacts> hosts = new ArrayList<>();
        XmlFile.forEachOfScan(file, "nmaprun/host", host -> {
            if (!host.attributeOf("status", "state").equals("down")) {
                hosts.add(host(host));
            }
        });
        file.countHosts(hosts);
        facts.hosts.addAll(hosts);
    }

    private static HostFacts host(XmlElement element) {
        HostFacts host = new HostFacts();
        element.all("address").stream()
                .filter(address -> !address.attribute("addrtype").equals("mac"))
                .forEach(address -> host.addAddressOrName(address.attribute("addr")));
        element.all("hostnames", "hostname").forEach(name -> host.addAddressOrName(name.attribute("name")));
        for (XmlElement port : element.all("ports", "port")) {
            if (port.attributeOf("state", "state").equals("open")) {
                host.addService(
                        port.attribute("portid") + "/" + port.attribute("protocol"),
                        port.attributeOf("service", "name"));
            }
        }
        Stream.concat(element.all("ports", "port", "script").stream(), element.all("hostscript", "script").stream())
                .forEach(script -> addVulnerabilities(script, host));
        return host;
    }

    // With vulns.showall, a script also names what it ruled out, each verdict in a table of its own.
    private static void addVulnerabilities(XmlElement part, HostFacts host) {
        String output = part.attribute("output");
        if (part.all("elem").stream().noneMatch(value -> isDenial(value.text()))) {
            host.vulnerabilities.addAll(
                    Cves.within((isDenial(output) ? "" : output) + " " + part.attribute("key") + " " + part.text()));
            part.children().forEach(child -> addVulnerabilities(child, host));
        }
    }

    private static boolean isDenial(String text) {
        return text.contains("NOT VULNERABLE");
    }
}
