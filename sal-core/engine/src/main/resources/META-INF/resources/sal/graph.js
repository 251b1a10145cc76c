import { el } from "./dom.js";
import { Picture } from "./element.js";
import { GraphView } from "./view.js";
import { count, nameAndNote } from "./words.js";

/** A finding's JSON tells an edge that no alert shows by its label. */
export const kindOfEdge = ({ label }) => (label === "inferred" ? "inferred" : label === "likely next" ? "next" : "observed");

/** Draws any module's graph. */
export function viewOf(graph, options) {
  if (!graph?.nodes?.length) return el("p.sal-empty", "There is no graph to show.");
  const nodes = graph.nodes.map((node) => {
    const counted = node.events > 0 && node.kind !== "cluster" ? count(node.events, "event") : "";
    const isHost = ["host", "inferred", "next"].includes(node.kind);
    return { ...node, name: node.label, note: counted, ...(isHost && nameAndNote(node.label)) };
  });
  const edges = graph.edges.map((edge) => ({ ...edge, kind: kindOfEdge(edge) }));
  return new GraphView({ nodes, edges }, options);
}

customElements.define(
  "sal-graph",
  class extends Picture {
    draw(graph) {
      return [viewOf(graph)];
    }
  },
);
