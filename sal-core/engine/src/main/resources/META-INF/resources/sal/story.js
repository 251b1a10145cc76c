import { captionOf, edgeDetails } from "./details.js";
import { el } from "./dom.js";
import { Picture } from "./element.js";
import { kindOfEdge, viewOf } from "./graph.js";
import { NO_SELECTION, selectionOf } from "./selection.js";
import { Timeline } from "./timeline.js";
import { GraphView } from "./view.js";
import { clock, count, distinct, groupsOf, nameAndNote, SEVERITIES, sum, worst } from "./words.js";

const FEW_HOSTS = 4;

/** An incident's hosts beside its timeline. */
class Story extends Picture {
  /** The places, among the data's steps, of those that are selected. */
  selectedSteps = [];

  draw(story) {
    const tell = (detail, selected = []) => {
      this.selectedSteps = selected.map((step) => step.place);
      this.dispatchEvent(new CustomEvent("sal-select", { detail, bubbles: true, composed: true }));
    };
    if (!story.steps.length) {
      const onSelect = (chosen) => tell({ ...NO_SELECTION, label: chosen?.label ?? "" });
      return [viewOf(story.graph, { onSelect })];
    }
    for (const host of story.hosts) Object.assign(host, nameAndNote(host.label));
    const onOneHost = story.steps.filter(isOnOneHost).length;
    const hasRoom = story.hosts.length <= FEW_HOSTS || story.hosts.length + onOneHost <= 2 * FEW_HOSTS;
    const steps = story.steps.map((step, place) => edgeOf({ ...step, place }, story, hasRoom));
    const view = new GraphView(graphOf(story, steps), {
      caption: timeAndSignature,
      onSelect: (chosen) => {
        const observed = chosen?.edges.filter((edge) => edge.events) ?? [];
        const hosts = chosen?.nodes.filter((node) => node.asSource || node.asTarget) ?? [];
        timeline.mark(observed);
        tell(chosen ? selectionOf(chosen.label, observed, hosts, story) : NO_SELECTION, observed);
      },
    });
    const timeline = new Timeline(story, steps, (chosen) => {
      view.mark(chosen?.steps ?? [], chosen && edgeDetails(chosen.parties, chosen.steps));
      tell(chosen ? selectionOf(chosen.steps[0].label, chosen.steps, [], story) : NO_SELECTION, chosen?.steps);
    });
    return [el("div.sal-beside", view, timeline.element)];
  }
}

const isOnOneHost = ({ source, target }) => (source ?? target) === (target ?? source);

/** The time at which an arrow began, and with room what it stands for. */
function timeAndSignature({ members, first }, hasRoom) {
  if (members[0].isTie) return "";
  if (!Number.isFinite(first)) return captionOf({ members });
  const time = clock(first).slice(0, 5);
  const signatures = distinct(members, (step) => step.signature).length;
  if (!hasRoom) return time;
  return `${time} ${signatures > 1 ? count(signatures, "signature") : members[0].label}`;
}

/** If there is room, what happened on one host hangs from that host as a node of its own. */
function edgeOf(step, story, hasRoom) {
  const from = `host ${step.source ?? step.target}`;
  const isTie = hasRoom && isOnOneHost(step);
  const to = isTie ? `alert ${step.signature} on ${from}` : `host ${step.target ?? step.source}`;
  return { ...step, from, to, isTie, kind: "observed", label: story.signatures[step.signature].label };
}

function graphOf(story, steps) {
  const touching = new Map();
  for (const step of steps) {
    for (const id of new Set([step.from, step.to])) (touching.get(id) ?? touching.set(id, []).get(id)).push(step);
  }
  const measured = (node, share) => {
    const own = touching.get(node.id) ?? [];
    const events = sum(own, (step) => step.events);
    // Many kinds of severe alert matter more than many alerts, and a step that only the path shows is never folded away.
    const kinds = sum(groupsOf(own, (step) => step.signature), (group) => 2 ** SEVERITIES.indexOf(worst(group)));
    return { ...node, events, severity: worst(own), weight: own.length ? share * (kinds + Math.log10(events)) : 1000 };
  };
  const hosts = story.hosts.map((host, place) => measured({ ...host, id: `host ${place}` }, 1));
  const alerts = steps
    .filter((step) => step.isTie && touching.get(step.to)[0] === step)
    .map(({ to, label }) => measured({ id: to, kind: "alert", label, name: label }, 0.5));
  const unseen = story.unseen.map(({ source, target, label }) => {
    return { from: `host ${source}`, to: `host ${target}`, label, kind: kindOfEdge({ label }) };
  });
  return { nodes: [...hosts, ...alerts], edges: [...steps, ...unseen] };
}

customElements.define("sal-story", Story);
