// A story's steps in the order of time, each with a strip that shows when in the incident it went on.
import { severityMark } from "./details.js";
import { el, scrollWithin, walkWithArrows } from "./dom.js";
import { clock, count, day, distinct, groupsOf, least, most, number, period, sum, worst } from "./words.js";

const MOST_ROWS = 40;

export class Timeline {
  #rows;
  #list;

  /** `onSelect` gets a row's steps and their parties, or nothing. */
  constructor(story, steps, onSelect) {
    this.#rows = rowsOf(steps).map((group) => {
      const parties = () => partiesOf(group, story);
      const row = rowButton(group, parties(), story.slots);
      row.addEventListener("click", () => {
        const wasPressed = row.getAttribute("aria-pressed") === "true";
        this.mark(wasPressed ? [] : group);
        onSelect(wasPressed ? null : { steps: group, parties: parties() });
      });
      return { steps: group, first: least(group, (step) => step.first), row };
    });
    this.#rows.sort((a, b) => (a.first === b.first ? 0 : a.first - b.first));
    walkWithArrows(this.#rows.map(({ row }) => row));
    const days = groupsOf(this.#rows, ({ first }) => Number.isFinite(first) && day(first));
    this.#list = el(
      "div.sal-rows",
      days.map((rows, place) => [
        place > 0 && el("p.sal-day", Number.isFinite(rows[0].first) ? day(rows[0].first) : "Without a time"),
        rows.map(({ row }) => row),
      ]),
    );
    const whole = period(least(steps, (step) => step.first), most(steps, (step) => step.last));
    const heading = el("div.sal-bar", el("strong", "Timeline"), el("span.sal-muted", whole));
    this.element = el("div.sal-timeline", { role: "group", "aria-label": "Timeline" }, heading, this.#list);
  }

  /** Marks the rows that have any of these steps. */
  mark(steps) {
    const wanted = new Set(steps);
    const marked = this.#rows.filter((row) => row.steps.some((step) => wanted.has(step)));
    for (const row of this.#rows) {
      const isAll = marked.length === 1 && marked[0] === row && row.steps.length === steps.length;
      row.row.classList.toggle("sal-marked", marked.includes(row));
      row.row.setAttribute("aria-pressed", isAll);
    }
    if (marked.length) scrollWithin(this.#list, marked[0].row);
  }
}

/** The finest grouping that stays short enough to read. */
function rowsOf(steps) {
  const groupings = [
    (step) => `${step.signature} ${step.source} ${step.target}`,
    (step) => `${step.signature} ${step.source ?? step.target}`,
    (step) => step.signature,
  ].map((keyOf) => groupsOf(steps, keyOf));
  return groupings.find((rows) => rows.length <= MOST_ROWS) ?? groupings.at(-1);
}

function partiesOf(steps, story) {
  const [sources, targets] = ["source", "target"].map((side) => {
    const hosts = distinct(steps, (step) => story.hosts[step[side]]).filter(Boolean);
    if (hosts.length < 2) return hosts[0]?.name;
    return count(sum(hosts, (host) => host.size), "host");
  });
  const onOneHost = !sources || !targets || steps.every((step) => step.source === step.target);
  return onOneHost ? ["on ", el("bdi", targets ?? sources)] : [el("bdi", sources), " → ", el("bdi", targets)];
}

function rowButton(steps, parties, slots) {
  const first = least(steps, (step) => step.first);
  const severity = worst(steps);
  const marks = [...new Set(steps.flatMap((step) => step.slots))].map((slot) => `M${slot - 0.3} 0h1.6v1h-1.6z`);
  return el(
    "button.sal-row.sal-step",
    { type: "button", "aria-pressed": "false" },
    el("span.sal-time", Number.isFinite(first) && clock(first)),
    el("bdi.sal-two-lines", { title: steps[0].label }, steps[0].label),
    el("span.sal-count", number(sum(steps, (step) => step.events))),
    severityMark(severity),
    el("span.sal-cut.sal-muted", parties),
    el(
      `svg.sal-strip.sal-${severity ?? "unrated"}`,
      { viewBox: `0 0 ${slots} 1`, preserveAspectRatio: "none", "aria-hidden": "true" },
      el("path", { d: marks.join("") }),
    ),
  );
}
