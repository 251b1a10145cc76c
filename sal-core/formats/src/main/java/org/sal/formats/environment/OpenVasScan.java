package org.sal.formats.environment;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.sal.api.Words;

/** Reads an XML report of OpenVAS or Greenbone. */
final class OpenVasScan {
    private OpenVasScan() {}

    static void read(OpenFile file, Facts facts) throws IOException {
        Map<String, HostFacts> hosts = new HashMap<>();
        file.count("results", 0);
        XmlFile.forEachOfScan(file, "results/result", result -> {
            file.count("results", 1);
            String address = result.textOf("host");
            if (!hosts.containsKey(address) && Prefix.ofAddress(address) == null) {
                file.warn(result.place() + ": '" + Words.shorten(address, 60)
                        + "' is not an address, and is taken as a host's name.");
            }
            HostFacts host = hosts.computeIfAbsent(address, unused -> new HostFacts());
            host.addAddressOrName(address);
            host.addAddressOrName(result.textOf("host", "hostname"));
            if (result.textOf("port").matches("[0-9]+/\\w+")) {
                host.addService(result.textOf("port"), "");
            }
            if (!result.textOf("threat").equals("False Positive")) {
                // Older reports list them in one element.
                host.vulnerabilities.addAll(Cves.within(result.textOf("nvt", "cve")));
                result.all("nvt", "refs", "ref")
                        .forEach(reference ->
                                Cves.parse(reference.attribute("id")).ifPresent(host.vulnerabilities::add));
            }
        });
        file.countHosts(hosts.values());
        facts.hosts.addAll(hosts.values());
    }
}
