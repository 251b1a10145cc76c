// Bends edges around nodes, and keeps their labels apart.

const BENDS = [0, 56, -56, 100, -100, 150, -150, 210, -210, 280, -280];
const SAMPLES = Array.from({ length: 19 }, (_, place) => (place + 1) / 20);
const LABEL_HEIGHT = 15;

function overlap(a, b, margin) {
  return Math.abs(a.x - b.x) < (a.width + b.width) / 2 + margin && Math.abs(a.y - b.y) < (a.height + b.height) / 2 + margin;
}

/** A point on the quadratic curve whose control point lies `bend` beside the middle. */
function pointOn(from, to, bend, share) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const aside = (2 * share * (1 - share) * bend) / Math.hypot(dx, dy);
  return { x: from.x + dx * share - dy * aside, y: from.y + dy * share + dx * aside, width: 0, height: 0 };
}

/** Gives each edge a `bend`. */
export function bendEdges({ nodes, edges }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const taken = new Set();
  for (const edge of edges) {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    const others = nodes.filter((node) => node !== from && node !== to);
    const track = (bend) => (edge.from < edge.to ? `${edge.from} ${edge.to} ${bend}` : `${edge.to} ${edge.from} ${0 - bend}`);
    let lowest = Infinity;
    for (const bend of BENDS) {
      const points = SAMPLES.map((share) => pointOn(from, to, bend, share));
      const crossed = others.filter((node) => points.some((point) => overlap(point, node, 6))).length;
      const cost = (taken.has(track(bend)) ? nodes.length : 0) + crossed + Math.abs(bend) / 300;
      if (cost < lowest) [lowest, edge.bend] = [cost, bend];
      if (lowest < 1) break;
    }
    taken.add(track(edge.bend));
  }
}

/** The edges whose label would cover a node or an earlier edge's label. */
export function crowdedLabels({ nodes, edges }, middleOf) {
  const boxes = [...nodes];
  return edges.filter((edge) => {
    const box = { ...middleOf(edge), width: edge.width, height: LABEL_HEIGHT };
    if (boxes.some((other) => overlap(box, other, 2))) return true;
    if (edge.label) boxes.push(box);
    return false;
  });
}
