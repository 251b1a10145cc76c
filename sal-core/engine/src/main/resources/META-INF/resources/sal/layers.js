// Lays a graph out in layers (after Sugiyama), so that it reads in the order of its edges.
import { groupsOf, least, most, sum } from "./words.js";

const MESH_EDGES_PER_NODE = 2.2;

/** Gives each node `x` and `y`. Of across, down and winding in bands, it takes the one that shows largest in the box. */
export function arrangeInLayers(graph, box) {
  const layers = layersOf(graph);
  const [width, height] = [most(graph.nodes, (node) => node.width), most(graph.nodes, (node) => node.height)];
  const labelRoom = Math.max(56, most(graph.edges, (edge) => edge.width) + 34);
  const across = (bands) => inBands(layers, bands, (node) => node.width, labelRoom, height + 22, 40);
  const down = inBands(layers, 1, (node) => node.height, 52, width + 20, 0).map(([node, y, x]) => [node, x, y]);
  const zoom = (places) => {
    const extent = (axis) => most(places, (place) => place[axis]) - least(places, (place) => place[axis]);
    return Math.min(0.95, box.width / (extent(1) + width), box.height / (extent(2) + height));
  };
  // A winding graph is harder to follow, so it must be clearly larger, above all if edges skip layers.
  const layerOf = new Map(layers.flatMap((layer, place) => layer.map((node) => [node.id, place])));
  const isChain = graph.edges.every((edge) => Math.abs(layerOf.get(edge.from) - layerOf.get(edge.to)) <= 1);
  const choices = [
    [across(1), 1],
    [down, 0.92],
    [across(2), isChain ? 0.8 : 0.55],
    [across(3), isChain ? 0.72 : 0.45],
  ];
  const [[best]] = choices.sort(([a, meritA], [b, meritB]) => zoom(b) * meritB - zoom(a) * meritA);
  for (const [node, x, y] of best) Object.assign(node, { x, y });
  spread(graph.nodes, "x", "width", box, 1.9);
  spread(graph.nodes, "y", "height", box, 1.6);
}

/** Moves nodes apart along an axis where the box has room to spare, by a factor at most. */
function spread(nodes, axis, size, box, factor) {
  const extent = (along) => most(nodes, (node) => node[along]) - least(nodes, (node) => node[along]);
  const [width, height] = [most(nodes, (node) => node.width), most(nodes, (node) => node.height)];
  const zoom = Math.min(1, box.width / (extent("x") + width), box.height / (extent("y") + height));
  const room = (0.92 * box[size]) / zoom - most(nodes, (node) => node[size]);
  const by = Math.max(1, Math.min(factor, room / Math.max(1, extent(axis))));
  for (const node of nodes) node[axis] *= by;
}

function inBands(layers, bands, depthOf, gap, pitch, bandGap) {
  const length = Math.ceil(layers.length / bands);
  const columnOf = (place) => (Math.floor(place / length) % 2 ? length - 1 - (place % length) : place % length);
  const depths = Array.from({ length }, (_, column) => most(layers.filter((_, place) => columnOf(place) === column).flat(), depthOf));
  const places = [];
  let top = 0;
  for (let start = 0; start < layers.length; start += length) {
    const band = layers.slice(start, start + length);
    const breadth = most(band, (layer) => layer.length) * pitch;
    band.forEach((layer, step) => {
      const column = columnOf(start + step);
      const along = sum(depths.slice(0, column), (depth) => depth + gap) + depths[column] / 2;
      const offset = top + breadth / 2 - ((layer.length - 1) * pitch) / 2;
      places.push(...layer.map((node, row) => [node, along, offset + row * pitch]));
    });
    top += breadth + bandGap;
  }
  return places;
}

function layersOf({ nodes, edges }) {
  const after = new Map(nodes.map((node) => [node.id, []]));
  const before = new Map(nodes.map((node) => [node.id, []]));
  // Edges come earliest first, so the one that closes a circle is the answer, and points back.
  for (const { from, to } of edges) {
    const reached = new Set([to]);
    for (const id of reached) for (const next of after.get(id)) reached.add(next);
    if (reached.has(from)) continue;
    after.get(from).push(to);
    before.get(to).push(from);
  }
  // Where nearly all hosts deal with each other, the longest way passes through most of them, and would make one thin row.
  const isMesh = edges.length > MESH_EDGES_PER_NODE * nodes.length;
  const depth = new Map();
  const depthOf = (id) => {
    if (!depth.has(id)) depth.set(id, before.get(id).length ? (isMesh ? least : most)(before.get(id), depthOf) + 1 : 0);
    return depth.get(id);
  };
  for (const { id } of nodes) depthOf(id);
  for (const { id } of nodes) {
    if (!before.get(id).length && after.get(id).length) depth.set(id, least(after.get(id), depthOf) - 1);
  }
  const firstEdge = (node) => edges.findIndex((edge) => edge.from === node.id || edge.to === node.id);
  const appearance = new Map(nodes.map((node) => [node, firstEdge(node)]));
  const ordered = [...nodes].sort((a, b) => depthOf(a.id) - depthOf(b.id) || appearance.get(a) - appearance.get(b));
  return untangled(groupsOf(ordered, (node) => depthOf(node.id)), before, after);
}

/** Moves each node towards the mean row of its neighbours. */
function untangled(layers, before, after) {
  const row = new Map();
  const note = (layer) => {
    for (const [place, node] of layer.entries()) row.set(node.id, place - (layer.length - 1) / 2);
  };
  layers.forEach(note);
  for (const neighbours of [before, after, before]) {
    const mean = ({ id }) => {
      const others = neighbours.get(id);
      return others.length ? sum(others, (other) => row.get(other)) / others.length : row.get(id);
    };
    for (const layer of neighbours === before ? layers : [...layers].reverse()) {
      note(layer.sort((a, b) => mean(a) - mean(b)));
    }
  }
  return layers;
}
