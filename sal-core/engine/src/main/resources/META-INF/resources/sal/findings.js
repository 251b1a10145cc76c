// A result's findings as a list, and what one of them says.
import { el, facts, scrollWithin, walkWithArrows } from "./dom.js";
import { count, micros, number, period } from "./words.js";

const MOST_FINDINGS = 500;
const SHOWN_ELSEWHERE = new Set(["rank", "id", "title", "score", "first", "last", "count", "reasons", "graph", "series", "path", "next"]);

export const scoreOf = ({ score }) => number(Math.round(score * 10) / 10);
export const periodOf = ({ first, last }) => period(micros(first), micros(last));

/** `mark` shows a finding as the chosen one. */
export function listOf({ findings, total }, onChoose) {
  const rows = new Map(
    findings.slice(0, MOST_FINDINGS).map((finding) => [
      finding,
      el(
        "button.sal-row.sal-finding",
        { type: "button", "aria-pressed": "false", onclick: () => onChoose(finding) },
        el("span.sal-count", finding.rank),
        el("bdi.sal-cut", { title: finding.title }, finding.title),
        el("span.sal-cut.sal-muted", `Score ${scoreOf(finding)} · ${count(finding.count, "event")}`, finding.first && el("span.sal-when", ` · ${periodOf(finding)}`)),
      ),
    ]),
  );
  walkWithArrows([...rows.values()]);
  const element = el("div.sal-rows", [...rows.values()]);
  const mark = (chosen) => {
    for (const [finding, row] of rows) {
      row.classList.toggle("sal-marked", finding === chosen);
      row.setAttribute("aria-pressed", finding === chosen);
    }
    if (rows.has(chosen)) scrollWithin(element, rows.get(chosen));
  };
  return { element, mark, heading: (rows.size < total ? `${number(rows.size)} of ` : "") + count(total, "finding") };
}

/** Its reasons, and whatever else its module tells. */
export function reasonsOf(finding) {
  const text = (value) => (typeof value === "object" ? Object.values(value).map(text).join(Array.isArray(value) ? "; " : " ") : value);
  const more = Object.entries(finding).filter(([name]) => !SHOWN_ELSEWHERE.has(name));
  return [
    el("ul.sal-reasons", finding.reasons.map((reason) => el("li", reason))),
    more.length > 0 && facts(more.map(([name, value]) => [name, text(value)])),
  ];
}
