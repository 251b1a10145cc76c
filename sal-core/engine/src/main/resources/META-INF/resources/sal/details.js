// What a shown node or edge is called, and what is said of it when it is selected.
import { el, facts } from "./dom.js";
import { count, distinct, groupsOf, least, most, number, period, SEVERITIES, sum, worst } from "./words.js";

const MOST_LISTED = 50;
const NOUNS = { host: "host", alert: "signature", value: "value", shared: "value", inferred: "inferred host", next: "likely target" };
const GROUNDS = {
  inferred: "Inferred: no alert shows this step, but it lies on the way that the network allows between those that were seen.",
  next: "Likely next: no alert shows this step, but the network allows it from the last host that was reached.",
};

export const severityMark = (severity) => el(`span.sal-severity.sal-${severity ?? "unrated"}`, severity ?? "unrated");

export function nameOf({ members, kind }) {
  if (members.length === 1) return members[0].name;
  return count(sum(members, (node) => node.size ?? 1), Object.hasOwn(NOUNS, kind) ? NOUNS[kind] : "node");
}

export function captionOf({ members }) {
  const labels = distinct(members, (edge) => edge.label);
  return labels.length === 1 ? labels[0] : count(labels.length, "link");
}

function listed(items, row) {
  const rest = items.length - MOST_LISTED;
  return el("ul.sal-lines", items.slice(0, MOST_LISTED).map(row), rest > 0 && el("li", `and ${number(rest)} more`));
}

/** Edges by their label, the most severe first. */
function labelsOf(edges) {
  const rank = (group) => SEVERITIES.indexOf(worst(group));
  const groups = groupsOf(edges, (edge) => edge.label).sort((a, b) => rank(b) - rank(a));
  return listed(groups, (group) => {
    const events = sum(group, (edge) => edge.events);
    return el(
      "li",
      events > 0 && severityMark(worst(group)),
      el("bdi", group[0].label),
      events > 0 && el("span.sal-muted", count(events, "alert")),
    );
  });
}

/** How many alerts some edges stand for, and when. */
export function extentOf(edges) {
  const events = sum(edges, (edge) => edge.events);
  const when = period(least(edges, (edge) => edge.first), most(edges, (edge) => edge.last));
  return events ? [count(events, "alert"), when].filter(Boolean).join(", ") : "";
}

export function edgeDetails(title, edges, kind) {
  const extent = extentOf(edges);
  return [
    el("p", el("strong", title), extent && el("span.sal-muted", `Observed: ${extent}`)),
    Object.hasOwn(GROUNDS, kind) ? el("p", GROUNDS[kind]) : labelsOf(edges),
  ];
}

export function nodeDetails(shown, action) {
  const [node] = shown.members;
  const alone = shown.members.length === 1;
  const observed = shown.touching.filter((edge) => !Object.hasOwn(GROUNDS, edge.kind));
  const extent = extentOf(observed) || (shown.events > 0 && count(shown.events, "event"));
  const names = shown.members.slice(0, MOST_LISTED).map((member, place) => [place > 0 && ", ", el("bdi", member.name)]);
  return [
    el("p", el("strong", el("bdi", alone ? node.label : nameOf(shown))), extent && el("span.sal-muted", extent), action),
    !alone && el("p.sal-names", names, shown.members.length > MOST_LISTED && ", …"),
    Object.hasOwn(GROUNDS, shown.kind) && el("p", GROUNDS[shown.kind]),
    alone && node.facts && facts(node.facts),
    observed.length > 0 && labelsOf(observed),
  ];
}

/** A key to the kinds of line and box that a graph has. */
export function legendOf({ nodes, edges }) {
  const kinds = new Set(edges.map((edge) => edge.kind));
  const names = { observed: "observed", inferred: "inferred", next: "likely next" };
  const key = (kind, name) => el("span", el(`i.sal-key.sal-key-${kind}`), name);
  return [
    (kinds.has("inferred") || kinds.has("next")) &&
      Object.entries(names).map(([kind, name]) => kinds.has(kind) && key(kind, name)),
    nodes.some((node) => node.members.length > 1) && key("crowd", "folded"),
  ];
}
