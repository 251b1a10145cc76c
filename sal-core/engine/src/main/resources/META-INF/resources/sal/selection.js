// Turns a story's steps into the query that selects their events among the incident's.
import { distinct, groupsOf, iso, least, most } from "./words.js";

const NOTHING = "event_type:* AND NOT event_type:*";

function anyOf(conditions) {
  const all = [...new Set(conditions.filter(Boolean))];
  return all.length === 1 ? all[0] : `(${all.join(" OR ")})`;
}

/** It names sources and targets, and signatures only if it must. Steps that are not all of such a product are split. */
function queryOf(steps, story) {
  const parts = [
    ["source", (place) => (place === undefined ? story.noSource : story.hosts[place].asSource)],
    ["target", (place) => (place === undefined ? story.noTarget : story.hosts[place].asTarget)],
    ["signature", (place) => story.signatures[place].query],
  ].map(([side, conditionOf]) => ({ side, conditionOf, places: new Set(steps.map((step) => step[side])) }));
  for (const used of [[parts[2]], parts.slice(0, 2), parts]) {
    const matched = story.steps.filter((step) => used.every(({ side, places }) => places.has(step[side])));
    if (matched.length === steps.length) {
      return used.map(({ places, conditionOf }) => anyOf([...places].map(conditionOf))).join(" AND ");
    }
  }
  const side = parts[2].places.size > 1 ? "signature" : "source";
  return anyOf(groupsOf(steps, (step) => step[side]).map((group) => `(${queryOf(group, story)})`));
}

/** The detail of `sal-select`. With hosts, the steps are all that touch those. */
export function selectionOf(label, steps, hosts, story) {
  if (!steps.length) return { label, query: NOTHING, since: "", until: "" };
  const query = hosts.length ? anyOf(hosts.flatMap((host) => [host.asSource, host.asTarget])) : queryOf(steps, story);
  const timed = !distinct(steps, (step) => step.first).includes(undefined);
  return {
    label,
    query,
    since: timed ? iso(least(steps, (step) => step.first)) : "",
    until: timed ? iso(most(steps, (step) => step.last) + 1) : "",
  };
}

export const NO_SELECTION = { label: "", query: "", since: "", until: "" };
