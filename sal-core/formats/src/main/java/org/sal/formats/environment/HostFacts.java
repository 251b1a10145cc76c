package org.sal.formats.environment;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.sal.api.environment.Host;
import org.sal.formats.product.Mapper;

/** What one file says about one host. */
final class HostFacts {
    final SortedSet<String> names = new TreeSet<>();
    final Set<String> addresses = new LinkedHashSet<>();
    final Set<String> vulnerabilities = new HashSet<>();
    /** From such as {@code 22/tcp} to the service's name, which is empty if it is not known. */
    final Map<String, String> services = new HashMap<>();
    /** Null for a scanned host. */
    @Nullable
    Place describedAt;

    Host.@Nullable Worth worth;

    /** Scanners put an address or a name in the same place. */
    void addAddressOrName(String text) {
        if (Prefix.ofAddress(text) != null) {
            addresses.add(Mapper.shortest(text));
        } else if (!text.isEmpty() && !text.equalsIgnoreCase("localhost")) {
            names.add(text);
        }
    }

    void addService(String port, String name) {
        services.merge(port, name, (one, other) -> one.compareTo(other) > 0 ? one : other);
    }
}
