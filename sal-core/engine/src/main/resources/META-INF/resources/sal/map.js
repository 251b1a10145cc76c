import { el } from "./dom.js";
import { Picture } from "./element.js";
import { certainty } from "./fold.js";
import { kindOfEdge } from "./graph.js";
import { arrangeInNetworks, columnOf, networksInOrder } from "./networks.js";
import { GraphView } from "./view.js";
import { groupsOf, nameAndNote } from "./words.js";

const MOST_UNFOLDED_IN_A_COLUMN = 6;
const BY_CERTAINTY = ["observed", "inferred", "next"];

/** The network of `map`, with the steps of these findings on it. */
export function mapOf(map, findings) {
  const hosts = new Map(map.hosts.map((host) => [host.name, hostNode(host, map.entry)]));
  const strangers = new Map(Object.entries(map.networkOfStranger));
  const stepsOf = (finding) => (Array.isArray(finding.path) ? stepsOfPath(finding, map.entry) : stepsOfGraph(finding));
  const edges = findings.flatMap(stepsOf);
  for (const name of edges.flatMap((edge) => [edge.from, edge.to])) {
    if (hosts.has(name)) continue;
    const kind = name === entryName(map.entry) ? "entry" : "host";
    hosts.set(name, { ...hostNode({ name, networks: [strangers.get(name) ?? map.entry] }), kind });
  }
  if (!hosts.size) return el("p.sal-empty", "No hosts are known. A network description or a scan gives the map.");

  const nodes = [...hosts.values()];
  const networks = networksInOrder(map.entry, nodes);
  for (const edge of edges) {
    hosts.get(edge.to).steps.push(edge.kind);
    hosts.get(edge.from).steps.push(edge.kind === "observed" && !edge.isOfPath ? "observed" : "passed");
  }
  for (const node of nodes) {
    const kind = BY_CERTAINTY.find((each) => node.steps.includes(each)) ?? "observed";
    node.column = columnOf(node, networks);
    if (kind !== "observed") node.kind = kind;
    if (edges.length && !node.steps.length) node.look = "quiet";
  }
  return new GraphView(
    { nodes, edges },
    {
      crowds: crowdsByColumn(nodes),
      arrange: (shown, box) => arrangeInNetworks(shown, networks, box),
      caption: () => "",
    },
  );
}

const entryName = (entry) => `from ${entry}`;

function hostNode({ name, networks, addresses = [], vulnerabilities = [], services = [], value }, entry) {
  const known = [
    ["Addresses", addresses.join(", ")],
    ["Networks", networks.join(", ")],
    ["Vulnerabilities", vulnerabilities.join(", ")],
    ["Services", services.join(", ")],
    ["Value", value],
  ];
  const note = vulnerabilities.length > 1 ? `${vulnerabilities.length} CVEs` : vulnerabilities[0];
  const place = networks.length ? networks : [entry];
  return { id: name, kind: "host", label: name, name, note, events: 0, networks: place, facts: known, steps: [] };
}

function stepsOfPath({ title, path, next = [] }, entry) {
  const before = (place) => path[place - 1]?.host ?? entryName(entry);
  const step = (from, row, kind) => ({ from, to: row.host, kind, isOfPath: true, label: [row.vulnerability, title].filter(Boolean).join(": ") });
  return [
    ...path.map((row, place) => step(before(place), row, row.observed ? "observed" : "inferred")),
    ...next.map((row) => step(before(path.length), row, "next")),
  ].filter((edge) => typeof edge.to === "string");
}

function stepsOfGraph({ graph }) {
  const hosts = (graph?.nodes ?? []).filter((node) => node.kind === "host" || certainty(node) !== "observed");
  const names = new Map(hosts.map((node) => [node.id, nameAndNote(node.label).name]));
  return (graph?.edges ?? [])
    .filter((edge) => names.has(edge.from) && names.has(edge.to))
    .map((edge) => ({ from: names.get(edge.from), to: names.get(edge.to), label: edge.label, kind: kindOfEdge(edge) }));
}

function crowdsByColumn(nodes) {
  const ranked = [...nodes].sort((a, b) => b.steps.length - a.steps.length);
  return groupsOf(ranked, (node) => `${node.column} ${node.kind} ${node.steps.length > 0}`).flatMap((group) => {
    const alone = group.length <= MOST_UNFOLDED_IN_A_COLUMN ? group.length : group[0].steps.length ? 4 : 0;
    return [...group.slice(0, alone).map((node) => [node]), group.slice(alone)];
  });
}

customElements.define(
  "sal-map",
  class extends Picture {
    draw(map) {
      return [mapOf(map, map.findings)];
    }
  },
);
