// Lays hosts out in their networks, which stand side by side in the order in which an attacker reaches them.
import { fitted, textWidth } from "./paint.js";
import { groupsOf, most, sum } from "./words.js";

const TALLEST_COLUMN = 8;

/** From the entry, through hosts that join two networks; then those that nothing joins. */
export function networksInOrder(entry, hosts) {
  const all = new Set(hosts.flatMap((host) => host.networks));
  const joining = hosts.filter((host) => host.networks.length > 1);
  const order = new Set();
  for (const start of [entry, ...all].filter((name) => all.has(name))) {
    const reached = new Set([start]);
    for (const network of reached) {
      order.add(network);
      for (const host of joining.filter((each) => each.networks.includes(network))) {
        for (const other of host.networks) reached.add(other);
      }
    }
  }
  return [...order];
}

/** Even columns are networks, and odd ones the borders between them, for hosts that are in both. */
export function columnOf(host, networks) {
  const places = host.networks.map((name) => networks.indexOf(name));
  const first = Math.min(...places);
  return 2 * first + (places.includes(first + 1) ? 1 : 0);
}

/** Hosts with steps lie above the others, so that arrows pass freely. Returns an area for each network. */
export function arrangeInNetworks({ nodes, edges }, networks, box) {
  // Of two arrows between the same hosts the first stays straight, and that should be the one that leads inwards.
  const columnOfId = new Map(nodes.map((node) => [node.id, node.members[0].column]));
  const pointsBack = (edge) => Number(columnOfId.get(edge.from) > columnOfId.get(edge.to));
  edges.sort((a, b) => pointsBack(a) - pointsBack(b));
  const pitch = most(nodes, (node) => node.height) + 4;
  const busyPitch = pitch + 26;
  const columns = Array.from({ length: 2 * networks.length - 1 }, () => []);
  for (const group of groupsOf(nodes, (node) => node.members[0].column)) columns[group[0].members[0].column] = group;
  const isBusy = (node) => node.touching.length > 0;
  const busyRows = Math.min(TALLEST_COLUMN, most(columns, (column) => column.filter(isBusy).length));
  const names = networks.map((name) => fitted(name, 160, 13)[0]);
  const widest = columns.map((column) => Math.max(0, most(column, (node) => node.width)));
  const gap = Math.max(24, Math.min(90, (box.width - sum(widest, Number)) / (columns.length + 1)));
  const borders = [-gap / 2];
  let left = 0;
  columns.forEach((column, place) => {
    const step = widest[place] + gap;
    const parts = [column.filter(isBusy), column.filter((node) => !isBusy(node))];
    const across = (part) => Math.ceil(part.length / TALLEST_COLUMN);
    const width = Math.max(step * most(parts, across), place % 2 ? 0 : textWidth(names[place / 2], 14) + gap);
    parts.forEach((part, lower) => {
      part.forEach((node, at) => {
        node.x = left + width / 2 + (Math.floor(at / TALLEST_COLUMN) - (across(part) - 1) / 2) * step;
        node.y = (at % TALLEST_COLUMN) * (lower ? pitch : busyPitch) + (lower ? busyRows * busyPitch : 0);
      });
    });
    if (place % 2) borders.push(left + width / 2);
    left += width;
  });
  borders.push(left + gap / 2);
  const [top, bottom] = [-pitch / 2 - 40, most(nodes, (node) => node.y) + pitch / 2 + 8];
  return names.map((label, place) => ({
    id: `area${place}`,
    kind: "area",
    label,
    x: (borders[place] + borders[place + 1]) / 2,
    y: (top + bottom) / 2,
    width: borders[place + 1] - borders[place] - 8,
    height: bottom - top,
  }));
}
