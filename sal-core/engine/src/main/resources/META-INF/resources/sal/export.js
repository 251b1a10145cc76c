// Saves a graph as a file.
import { el, visible } from "./dom.js";

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function savePng(cy, background) {
  const { w, h } = cy.elements().boundingBox();
  const scale = Math.min(2, 8000 / Math.max(w, h));
  save(cy.png({ output: "blob", full: true, scale, bg: background }), "graph.png");
}

/** The whole graph, whatever is folded. */
export function saveGraphMl({ nodes, edges }) {
  const xml = (value) => visible(value).replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const types = { label: "string", kind: "string", severity: "string", events: "long" };
  const values = (item) =>
    Object.keys(types)
      .filter((key) => item[key] != null)
      .map((key) => `<data key="${key}">${xml(item[key])}</data>`)
      .join("");
  const ids = new Map(nodes.map((node, place) => [node.id, `n${place}`]));
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...Object.entries(types).map(([key, type]) => `<key id="${key}" for="all" attr.name="${key}" attr.type="${type}"/>`),
    '<graph edgedefault="directed">',
    ...nodes.map((node) => `<node id="${ids.get(node.id)}">${values(node)}</node>`),
    ...edges.map((edge) => `<edge source="${ids.get(edge.from)}" target="${ids.get(edge.to)}">${values(edge)}</edge>`),
    "</graph>",
    "</graphml>\n",
  ];
  save(new Blob([lines.join("\n")], { type: "application/graphml+xml" }), "graph.graphml");
}
