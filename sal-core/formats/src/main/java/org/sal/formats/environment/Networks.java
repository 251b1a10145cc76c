package org.sal.formats.environment;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.sal.api.Words;
import org.sal.formats.Spelling;

/** Finds an address's network with one look-up per prefix length in use. */
final class Networks implements Serializable {
    private static final long serialVersionUID = 1;
    private static final String DEFAULT_ENTRY = "outside";

    /** One range of a network, as a description gives it. */
    record Range(String network, String written, Prefix prefix, Place place) {}

    /** A description's choice of entry. */
    record Entry(String network, Place place) {}

    private final String entry;
    private final HashMap<Prefix, String> byPrefix = new HashMap<>();
    private final TreeMap<String, SortedSet<String>> written = new TreeMap<>();
    private final int[] longestFirst;

    Networks(Facts facts) {
        facts.networks.forEach(name -> written.put(name, new TreeSet<>()));
        for (Range range : facts.ranges) {
            String other = byPrefix.put(range.prefix(), range.network());
            if (other != null && !other.equals(range.network())) {
                throw range.place()
                        .mistake(range.written() + " is also the range of " + other + "; give it to one network.");
            }
            requireNonNull(written.get(range.network())).add(range.written());
        }
        entry = facts.entries.isEmpty() ? DEFAULT_ENTRY : facts.entries.get(0).network();
        for (Entry named : facts.entries) {
            if (!written.isEmpty() && !written.containsKey(named.network())) {
                throw named.place()
                        .mistake("the entry '" + named.network() + "' is not among the networks; name one of "
                                + Words.list(written.keySet(), 8) + "."
                                + Spelling.suggestion(named.network(), written.keySet()));
            }
            if (!named.network().equals(entry)) {
                throw named.place()
                        .mistake("the entry is " + named.network() + ", but " + entry + " at "
                                + facts.entries.get(0).place() + "; keep one.");
            }
        }
        written.putIfAbsent(entry, new TreeSet<>());
        longestFirst = byPrefix.keySet().stream()
                .map(Prefix::length)
                .distinct()
                .sorted(Comparator.reverseOrder())
                .mapToInt(Integer::intValue)
                .toArray();
    }

    String entry() {
        return entry;
    }

    SortedMap<String, List<String>> ranges() {
        SortedMap<String, List<String>> copy = new TreeMap<>();
        written.forEach((name, ranges) -> copy.put(name, List.copyOf(ranges)));
        return copy;
    }

    String of(String text) {
        Prefix address = longestFirst.length == 0 ? null : Prefix.ofAddress(text);
        if (address == null) {
            return entry;
        }
        for (int length : longestFirst) {
            String network =
                    address.isIpv4() && length < Prefix.IPV4_START ? null : byPrefix.get(address.cutTo(length));
            if (network != null) {
                return network;
            }
        }
        return entry;
    }
}
