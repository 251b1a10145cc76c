package org.sal.formats.environment;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.sal.api.Words;
import org.sal.api.environment.ImportedGraph;

/** Reads MulVAL's AttackGraph.xml, VERTICES.CSV and ARCS.CSV. Their arcs lead from a conclusion to its premise. */
final class MulvalGraph {
    private static final Map<String, ImportedGraph.Kind> KINDS =
            Map.of("LEAF", ImportedGraph.Kind.FACT, "AND", ImportedGraph.Kind.RULE, "OR", ImportedGraph.Kind.DERIVED);

    private final OpenFile file;
    private final GraphParts.Part graph;

    private MulvalGraph(OpenFile file, GraphParts.Part graph) {
        this.file = file;
        this.graph = graph;
    }

    static void readXml(OpenFile file, Facts facts) throws IOException {
        MulvalGraph reader = new MulvalGraph(file, facts.graphs.part("file " + file.name()));
        file.count("vertices", 0);
        Optional<Place> cutOff = XmlFile.forEach(file, Set.of("arcs/arc", "vertices/vertex"), element -> {
            if (element.name().equals("arc")) {
                reader.addArc(element.textOf("src"), element.textOf("dst"), element.place());
            } else {
                reader.addVertex(element.textOf("id"), element.textOf("fact"), element.textOf("type"), element.place());
            }
        });
        if (cutOff.isPresent()) {
            throw cutOff.get().mistake("the graph is cut off; supply a whole copy.");
        }
    }

    static void readVertices(OpenFile file, Facts facts) {
        MulvalGraph reader = ofFolder(file, facts);
        reader.forEachRow((row, place) -> reader.addVertex(row.get(0), row.get(1), row.get(2), place));
    }

    static void readArcs(OpenFile file, Facts facts) {
        MulvalGraph reader = ofFolder(file, facts);
        reader.forEachRow((row, place) -> reader.addArc(row.get(0), row.get(1), place));
    }

    private static MulvalGraph ofFolder(OpenFile file, Facts facts) {
        return new MulvalGraph(
                file,
                facts.graphs.part("folder "
                        + Path.of(file.name()).toAbsolutePath().normalize().getParent()));
    }

    private void forEachRow(BiConsumer<List<String>, Place> action) {
        long line = 0;
        try {
            for (CsvRecord row : CsvReader.builder().ofCsvRecord(file.text())) {
                line = row.getStartingLineNumber();
                Place place = new Place(file.name(), line);
                if (row.getFieldCount() < 3) {
                    throw place.mistake("the row has too few columns; supply the file as MulVAL wrote it.");
                }
                action.accept(row.getFields().stream().map(String::strip).toList(), place);
            }
        } catch (CsvParseException broken) {
            throw new Place(file.name(), line + 1)
                    .mistake("the row is not like those before it; supply the file as MulVAL wrote it.");
        }
    }

    private void addVertex(String id, String label, String type, Place place) {
        ImportedGraph.Kind kind = KINDS.get(type);
        if (kind == null) {
            throw place.mistake("'" + Words.shorten(type, 30) + "' is not a vertex's type; use LEAF, AND or OR.");
        }
        MulvalLabel about = MulvalLabel.of(label);
        ImportedGraph.Vertex vertex =
                new ImportedGraph.Vertex(id(id, place), kind, label, about.host(), about.vulnerability());
        ImportedGraph.Vertex earlier = graph.vertices.put(vertex.id(), vertex);
        if (earlier != null && !earlier.equals(vertex)) {
            throw place.mistake("there is already another vertex " + id + "; keep each graph in a folder of its own.");
        }
        if (graph.start == null) {
            graph.start = place;
        }
        file.count("vertices", 1);
    }

    private void addArc(String conclusion, String premise, Place place) {
        graph.arcs.add(new GraphParts.WrittenArc(id(conclusion, place), id(premise, place), place));
        file.count("arcs", 1);
    }

    private static int id(String text, Place place) {
        if (!text.matches("[0-9]{1,8}")) {
            throw place.mistake(
                    "'" + Words.shorten(text, 30) + "' is not a vertex's number; supply the file as MulVAL wrote it.");
        }
        return Integer.parseInt(text);
    }
}
