package org.sal.api.environment;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One picture, merged from every description, scan and rule file that the user supplied. It never changes. */
public interface Environment extends Serializable {

    /** Every host, by name. */
    default List<Host> hosts() {
        return List.of();
    }

    /** The host that has this address or name. */
    default Optional<Host> host(String addressOrName) {
        return Optional.empty();
    }

    /** The name of the network from which attacks come. If no networks are described, there is just this one. */
    default String entry() {
        return "outside";
    }

    /** The name of the narrowest network that holds an address. An address in none belongs to the entry. */
    default String networkOf(String address) {
        return entry();
    }

    /** An attack graph that another tool made. */
    default Optional<ImportedGraph> importedGraph() {
        return Optional.empty();
    }

    /** What rule files say about an alert's rule. */
    default Optional<RuleInfo> rule(@Nullable String signatureId, String text) {
        return Optional.empty();
    }

    /** The tactics of an ATT&amp;CK technique such as {@code T1059.004}, as short names such as {@code execution}. */
    default List<String> tacticsOf(String technique) {
        return List.of();
    }
}
