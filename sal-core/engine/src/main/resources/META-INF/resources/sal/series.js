// A finding's `series`: alerts in equal spans of time, with the finding's own time marked.
import { el } from "./dom.js";
import { clock, count, day, micros, most, number, period } from "./words.js";

export function seriesOf(finding) {
  const { since, until, alerts } = finding.series?.[0] ?? {};
  if (!Array.isArray(alerts)) return null;
  const [start, end] = [micros(since), micros(until)];
  const timeOf = (place) => start + ((end - start) * place) / alerts.length;
  const peak = Math.max(1, most(alerts, Number));
  const bars = alerts.map((events, place) => {
    const isOwn = timeOf(place + 1) > micros(finding.first) && timeOf(place) <= micros(finding.last);
    const height = events ? Math.max(2, (100 * events) / peak) : 0;
    const says = `${count(events, "alert")}, ${period(timeOf(place), timeOf(place + 1))}`;
    return el(isOwn ? "rect.sal-own" : "rect", { x: place + 0.1, width: 0.8, y: 100 - height, height }, el("title", says));
  });
  const seconds = (timeOf(1) - start) / 1e6;
  const step = seconds < 120 ? `${Math.round(seconds)} s` : seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
  const heading = `Alerts per ${step}, at most ${number(peak)}`;
  return el(
    "figure.sal-series",
    el("figcaption.sal-bar", el("strong", heading), el("span.sal-muted", "Solid bars lie in this finding's time")),
    el("svg", { viewBox: `0 0 ${alerts.length} 100`, preserveAspectRatio: "none", role: "img", "aria-label": heading }, bars),
    el("div.sal-axis", [start, (start + end) / 2, end].map((time) => el("span", `${day(time)} ${clock(time)} UTC`))),
  );
}
