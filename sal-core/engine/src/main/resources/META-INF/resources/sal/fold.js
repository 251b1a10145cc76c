// Folds a graph's crowds. A shown node or edge has `members`: the nodes or edges that it stands for.
import { groupsOf, least, most, sum, worst } from "./words.js";

const MOST_UNFOLDED = 15;
const MOST_FOLDED = 12;
const SMALLEST_CROWD = 4;

export const certainty = (item) => (item.kind === "inferred" || item.kind === "next" ? item.kind : "observed");

/** Groups of nodes: at most 15, each with its weightiest first. */
export function crowdsOf({ nodes, edges }) {
  if (nodes.length <= MOST_UNFOLDED) return nodes.map((node) => [node]);
  const links = new Map(nodes.map((node) => [node.id, { in: new Set(), out: new Set() }]));
  const labels = new Map(nodes.map((node) => [node.id, new Set()]));
  for (const edge of edges) {
    links.get(edge.from).out.add(edge.to);
    links.get(edge.to).in.add(edge.from);
    for (const id of [edge.from, edge.to]) labels.get(id).add(edge.isTie ? "" : edge.label);
  }
  const weight = (node) => node.weight ?? links.get(node.id).in.size + links.get(node.id).out.size + Math.log10(1 + node.events);
  const ranked = [...nodes].sort((a, b) => weight(b) - weight(a));
  const likeness = ({ id, kind, severity }) => {
    const sets = [links.get(id).in, links.get(id).out, labels.get(id)];
    return JSON.stringify([kind, severity, sets.map((set) => [...set].sort())]);
  };
  const twins = groupsOf(ranked, likeness)
    .flatMap((group) => (group.length < SMALLEST_CROWD ? group.map((node) => [node]) : [group]))
    .sort((a, b) => most(b, weight) - most(a, weight));
  if (twins.length <= MOST_FOLDED) return twins;

  // Keep ever fewer as they are, and group the others by the weightiest kept node that they touch.
  for (let keep = MOST_FOLDED - 1; keep > 0; keep--) {
    const kept = twins.slice(0, keep);
    const rank = new Map(kept.flatMap((group, place) => group.map((node) => [node.id, place])));
    const rest = groupsOf(
      ranked.filter((node) => !rank.has(node.id)),
      (node) => {
        const [source, target] = Object.values(links.get(node.id)).map((ids) => least([...ids], (id) => rank.get(id)));
        return `${node.kind} ${source <= target ? `from ${source}` : `to ${target}`}`;
      },
    );
    if (keep + rest.length <= MOST_FOLDED) return [...kept, ...rest];
  }
  return groupsOf(ranked, certainty);
}

/** The graph as shown: a node for each crowd and each opened member, and one edge for all that join the same two. */
export function folded(graph, crowds, opened) {
  const nodes = crowds
    .flatMap((crowd) => [
      ...crowd.filter((node) => opened.has(node)).map((node) => [node]),
      crowd.filter((node) => !opened.has(node)),
    ])
    .filter((members) => members.length)
    .map((members, place) => ({
      id: `n${place}`,
      members,
      kind: members[0].kind,
      look: members[0].look,
      events: sum(members, (node) => node.events),
      severity: worst(members),
    }));
  const shownAs = new Map(nodes.flatMap((shown) => shown.members.map((node) => [node.id, shown.id])));
  const edges = groupsOf(graph.edges, (edge) => `${shownAs.get(edge.from)} ${shownAs.get(edge.to)} ${certainty(edge)}`)
    .map((members, place) => ({
      id: `e${place}`,
      members,
      from: shownAs.get(members[0].from),
      to: shownAs.get(members[0].to),
      kind: certainty(members[0]),
      first: least(members, (edge) => edge.first),
      severity: worst(members),
    }))
    .sort((a, b) => (a.first === b.first ? 0 : a.first - b.first));
  for (const node of nodes) {
    node.touching = edges.filter((edge) => edge.from === node.id || edge.to === node.id).flatMap((edge) => edge.members);
  }
  return { nodes, edges: edges.filter((edge) => edge.from !== edge.to) };
}
