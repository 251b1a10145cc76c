package org.sal.api.environment;

import java.io.Serializable;
import java.util.List;

/**
 * One machine.
 *
 * @param name from the description or a scan, else its first address; no other host has it
 * @param networks the names of the networks that its addresses lie in
 * @param vulnerabilities CVE ids in upper case, sorted
 * @param fullyKnown whether it is known to have no other vulnerabilities, as a described host is
 * @param services such as {@code 22/tcp ssh}
 */
public record Host(
        String name,
        List<String> addresses,
        List<String> networks,
        List<String> vulnerabilities,
        boolean fullyKnown,
        Worth worth,
        List<String> services)
        implements Serializable {
    /** How much a host matters to its owner. */
    public enum Worth {
        LOW,
        MEDIUM,
        HIGH,
        CRITICAL
    }

    public Host {
        addresses = List.copyOf(addresses);
        networks = List.copyOf(networks);
        vulnerabilities = List.copyOf(vulnerabilities);
        services = List.copyOf(services);
    }
}
