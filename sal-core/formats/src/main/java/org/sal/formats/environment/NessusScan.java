package org.sal.formats.environment;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads a {@code .nessus} report of version 2. */
final class NessusScan {
    private static final Set<String> IDENTIFYING_TAGS = Set.of("host-ip", "host-fqdn");

    private NessusScan() {}

    static void read(OpenFile file, Facts facts) throws IOException {
        List<HostFacts> hosts = new ArrayList<>();
        file.count("results", 0);
        XmlFile.forEachOfScan(file, "Report/ReportHost", element -> {
            HostFacts host = new HostFacts();
            host.addAddressOrName(element.attribute("name"));
            element.all("HostProperties", "tag").stream()
                    .filter(tag -> IDENTIFYING_TAGS.contains(tag.attribute("name")))
                    .forEach(tag -> host.addAddressOrName(tag.text()));
            for (XmlElement item : element.all("ReportItem")) {
                file.count("results", 1);
                item.all("cve").forEach(cve -> host.vulnerabilities.addAll(Cves.within(cve.text())));
                // Port 0 stands for the whole host.
                if (item.attribute("port").matches("[1-9][0-9]*")) {
                    host.addService(
                            item.attribute("port") + "/" + item.attribute("protocol"),
                            item.attribute("svc_name").replace("?", ""));
                }
            }
            hosts.add(host);
        });
        file.countHosts(hosts);
        facts.hosts.addAll(hosts);
    }
}
