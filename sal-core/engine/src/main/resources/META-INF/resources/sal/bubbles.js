// Findings as circles whose areas follow their events.
import { fitted } from "./paint.js";
import { GraphView } from "./view.js";
import { most, number, sum } from "./words.js";

const MOST_BUBBLES = 200;
const LARGEST = 240;
const SHARE_FILLED = 0.42;
const SMALLEST = 26;

/** `onSelect` gets a finding, or nothing. */
export function bubblesOf(findings, onSelect) {
  const nodes = findings.slice(0, MOST_BUBBLES).map((finding, place) => {
    return { id: `${place}`, kind: "finding", look: "round", label: finding.title, name: finding.title, events: finding.count, finding };
  });
  const view = new GraphView(
    { nodes, edges: [] },
    {
      crowds: nodes.map((node) => [node]),
      arrange: pack,
      hint: `A circle's area follows its events${findings.length > nodes.length ? `; these are the first ${nodes.length}` : ""}. Select one for details.`,
      onSelect: (chosen) => onSelect(chosen?.nodes[0].finding),
    },
  );
  return { view, mark: (finding) => view.mark(nodes.filter((node) => node.finding === finding)) };
}

/** The largest lies in the middle, and each next one on the first free place of a spiral. */
function pack({ nodes }, box) {
  const largest = Math.max(1, most(nodes, (node) => node.events));
  const filling = Math.sqrt((SHARE_FILLED * box.width * box.height * largest) / Math.max(1, sum(nodes, (node) => node.events)));
  const diameter = Math.min(LARGEST, 0.7 * box.height, filling);
  const placed = [];
  for (const node of [...nodes].sort((a, b) => b.events - a.events)) {
    const size = Math.max(SMALLEST, diameter * Math.sqrt(node.events / largest));
    const title = size < 130 ? [] : fitted(node.members[0].name.replace(/^[\d,]+ events?: /, ""), size * 0.76, 13, Math.floor(size / 42));
    const label = size < 14 + 7 * number(node.events).length ? "" : [number(node.events), ...title].join("\n");
    Object.assign(node, { width: size, height: size, label });
    let turn = 0;
    do {
      node.x = 4 * turn * Math.cos(turn) * (box.width / box.height);
      node.y = 4 * turn * Math.sin(turn);
      turn += Math.min(0.3, 4 / (turn + 1));
    } while (placed.some((other) => Math.hypot(other.x - node.x, other.y - node.y) < (other.width + size) / 2 + 6));
    placed.push(node);
  }
}
