package org.sal.formats.environment;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sal.api.environment.ImportedGraph;

/** The vertices and arcs of MulVAL's graphs, which may come in separate files of one folder. */
final class GraphParts {
    /** An arc with the place to blame if it leads nowhere. */
    record WrittenArc(int conclusion, int premise, Place place) {}

    /** One graph, with its own numbering. */
    static final class Part {
        final SortedMap<Integer, ImportedGraph.Vertex> vertices = new TreeMap<>();
        final List<WrittenArc> arcs = new ArrayList<>();

        @Nullable
        Place start;

        private ImportedGraph graph() {
            for (WrittenArc arc : arcs) {
                if (vertices.isEmpty()) {
                    throw arc.place()
                            .mistake("these arcs lack their vertices; supply VERTICES.CSV from the same folder.");
                }
                for (int id : List.of(arc.conclusion(), arc.premise())) {
                    if (!vertices.containsKey(id)) {
                        throw arc.place()
                                .mistake("there is no vertex " + id
                                        + "; supply the vertices and arcs of one MulVAL run.");
                    }
                }
            }
            if (arcs.isEmpty() && start != null) {
                throw start.mistake("these vertices lack their arcs; supply ARCS.CSV from the same folder.");
            }
            return new ImportedGraph(
                    List.copyOf(vertices.values()),
                    arcs.stream()
                            .map(arc -> new ImportedGraph.Arc(arc.premise(), arc.conclusion()))
                            .distinct()
                            .sorted(Comparator.comparingInt(ImportedGraph.Arc::premise)
                                    .thenComparingInt(ImportedGraph.Arc::conclusion))
                            .toList());
        }
    }

    private final Map<String, Part> parts = new TreeMap<>();

    Part part(String name) {
        return parts.computeIfAbsent(name, unused -> new Part());
    }

    /** Equal graphs count once. Different ones lie side by side, each numbered on from the one before. */
    @Nullable
    ImportedGraph assemble() {
        List<ImportedGraph.Vertex> vertices = new ArrayList<>();
        List<ImportedGraph.Arc> arcs = new ArrayList<>();
        for (ImportedGraph graph : parts.values().stream()
                .map(Part::graph)
                .distinct()
                .sorted(Comparator.comparing(ImportedGraph::toString))
                .toList()) {
            int shift =
                    vertices.isEmpty() ? 0 : vertices.get(vertices.size() - 1).id() + 1;
            graph.vertices()
                    .forEach(old -> vertices.add(new ImportedGraph.Vertex(
                            old.id() + shift, old.kind(), old.label(), old.host(), old.vulnerability())));
            graph.arcs()
                    .forEach(old -> arcs.add(new ImportedGraph.Arc(old.premise() + shift, old.conclusion() + shift)));
        }
        return vertices.isEmpty() ? null : new ImportedGraph(vertices, arcs);
    }
}
