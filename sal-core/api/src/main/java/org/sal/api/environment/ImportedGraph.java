package org.sal.api.environment;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An attack graph such as MulVAL's. Its arcs lead from a premise to its conclusion, and may form cycles. */
public record ImportedGraph(List<Vertex> vertices, List<Arc> arcs) implements Serializable {
    /** MulVAL's LEAF, AND and OR. */
    public enum Kind {
        FACT,
        RULE,
        DERIVED
    }

    /**
     * A fact, a rule or what a rule derives.
     *
     * @param host the host that its label is about, as the label spells it
     * @param vulnerability the one that its label names, as a CVE id where it is one
     */
    public record Vertex(
            int id,
            Kind kind,
            String label,
            @Nullable String host,
            @Nullable String vulnerability) implements Serializable {}

    /** By the vertices' ids. */
    public record Arc(int premise, int conclusion) implements Serializable {}

    public ImportedGraph {
        vertices = List.copyOf(vertices);
        arcs = List.copyOf(arcs);
    }
}
