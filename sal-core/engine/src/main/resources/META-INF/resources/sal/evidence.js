// The report's table of events. A row opens to all of its fields and its raw record.
import { severityMark } from "./details.js";
import { el, facts } from "./dom.js";
import { count, number, SEVERITIES } from "./words.js";

/** `wanted` narrows the report's events to a selection that has a `label`, a `total` and a test `has`. */
export function evidenceOf({ events, total }, wanted) {
  const shown = wanted ? events.filter(wanted.has) : events;
  const all = wanted?.total ?? total;
  const extent = shown.length < all ? `This file holds ${number(shown.length)} of the ${count(all, "event")}` : `This file holds ${all > 1 ? "all" : "the"} ${count(all, "event")}`;
  const heads = ["Time (UTC)", "Severity", "Signature", "Source", "Target", "File and line"];
  return [
    el("p.sal-muted", { role: "status" }, extent, wanted && [" of ", el("bdi", wanted.label)], "."),
    shown.length > 0 && el("div.report-events", el("div.report-event", heads.map((head) => el("span", head))), shown.map(eventRow)),
  ];
}

function eventRow({ fields, file, line, raw }) {
  const party = (side) => {
    const host = fields[`${side}_address`] ?? fields[`${side}_name`] ?? "";
    const port = fields[`${side}_port`];
    return port === undefined || !host ? host : `${host.includes(":") ? `[${host}]` : host}:${port}`;
  };
  const cell = (text) => el("bdi.sal-cut", { title: text }, text);
  const row = el(
    "details",
    el(
      "summary.report-event",
      el("span.sal-time", fields.creation_time?.slice(0, 19).replace("T", " ")),
      severityMark(SEVERITIES.find((name) => name === fields.severity)),
      [fields.classification_text ?? "", party("source"), party("target"), `${file.split("/").at(-1)}:${line}`].map(cell),
    ),
  );
  const whole = () => el("div.report-record", facts([["origin", `${file}:${line}`], ...Object.entries(fields)]), raw && el("pre", raw));
  row.addEventListener("toggle", () => row.append(whole()), { once: true });
  return row;
}
