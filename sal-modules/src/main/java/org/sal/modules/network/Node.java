package org.sal.modules.network;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.api.environment.Host;

/**
 * One step that an attacker can take: a vulnerability of a host, a host, or a network's hosts without known
 * vulnerabilities. Nodes without hosts are junctions, such as a network, and are never steps themselves.
 *
 * @param worth from 1 for a host of low value to 8 for a critical one
 */
public record Node(
        String name, List<String> hosts, @Nullable String vulnerability, int worth) implements Serializable {
    static Node junction(String name) {
        return new Node(name, List.of(), null, 0);
    }

    static Node network(String name) {
        return junction("network " + name);
    }

    static int worthOf(Host.Worth worth) {
        return switch (worth) {
            case LOW -> 1;
            case MEDIUM -> 2;
            case HIGH -> 4;
            case CRITICAL -> 8;
        };
    }

    public boolean isStep() {
        return !hosts.isEmpty();
    }

    /** Such as {@code web (CVE-2021-41773)}. */
    public String label() {
        return vulnerability == null ? name : name + " (" + vulnerability + ")";
    }
}
