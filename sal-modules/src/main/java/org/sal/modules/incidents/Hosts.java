package org.sal.modules.incidents;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;
import org.sal.modules.common.Alert;
import org.sal.modules.common.Phrases;
import org.sal.modules.common.Vulnerabilities;

/** Decides which host an alert is about, and what to call it. Sensors give a host's address, its name, or both. */
final class Hosts {
    static final String UNKNOWN = "an unknown host";

    private final Map<String, Set<String>> addressesOfName = new HashMap<>();
    private final Map<String, String> nameOfAddress = new HashMap<>();

    private final Environment environment;

    Hosts(List<Alert> alerts, Environment environment) {
        this.environment = environment;
        for (Alert alert : alerts) {
            if (alert.targetName() != null
                    && !alert.targets().isEmpty()
                    && isInside(alert.targets().get(0))) {
                addressesOfName
                        .computeIfAbsent(alert.targetName(), name -> new HashSet<>())
                        .add(Vulnerabilities.hostName(alert.targets().get(0), environment));
            }
        }
        // A name that comes with several addresses is a default or a sensor's own, and names none of them.
        addressesOfName.values().removeIf(addresses -> addresses.size() > 1);
        addressesOfName.forEach((name, addresses) -> nameOfAddress.merge(
                addresses.iterator().next(), name, BinaryOperator.minBy(Comparator.<String>naturalOrder())));
        nameOfAddress
                .keySet()
                .removeIf(host -> environment
                        .host(host)
                        .filter(known -> !known.addresses().contains(host))
                        .isPresent());
    }

    /** The target, unless that lies outside and the source inside: a host that calls out is the one in trouble. */
    String subjectOf(Alert alert) {
        String address = alert.targets().isEmpty() ? null : alert.targets().get(0);
        String source = alert.source();
        if (address != null && isInside(address)) {
            return resolve(address);
        }
        if (alert.targetName() != null && (address == null || source == null || !isInside(source))) {
            return resolve(alert.targetName());
        }
        if (source != null && (address == null || isInside(source))) {
            return resolve(source);
        }
        return address != null ? address : UNKNOWN;
    }

    /** A known host's name; else the address of a name, where there is just one. */
    String resolve(String host) {
        Set<String> addresses = addressesOfName.get(host);
        return environment
                .host(host)
                .map(Host::name)
                .orElse(addresses == null ? host : addresses.iterator().next());
    }

    String name(String host) {
        return Phrases.shown(nameOfAddress.getOrDefault(host, Vulnerabilities.hostName(host, environment)));
    }

    /** Such as {@code web (192.0.2.10, 198.51.100.10)}. Pictures tell a host's alerts by these addresses. */
    String nameAndAddress(String host) {
        List<String> addresses = environment
                .host(host)
                .map(Host::addresses)
                .orElse(nameOfAddress.containsKey(host) ? List.of(host) : List.of());
        return addresses.isEmpty() || addresses.equals(List.of(name(host)))
                ? name(host)
                : name(host) + " (" + String.join(", ", addresses) + ")";
    }

    private boolean isInside(String address) {
        return isPrivate(address)
                || environment.host(address).isPresent()
                || !environment.networkOf(address).equals(environment.entry());
    }

    /** Whether the address is in a range of RFC 1918 or RFC 4193. */
    private static boolean isPrivate(String address) {
        if (address.startsWith("172.") && address.length() > 7 && address.charAt(6) == '.') {
            String second = address.substring(4, 6);
            return second.compareTo("16") >= 0 && second.compareTo("31") <= 0;
        }
        return address.startsWith("10.")
                || address.startsWith("192.168.")
                || (address.startsWith("fd") && address.indexOf(':') == 4);
    }
}
