// Builds the offline report from the JSON in its page.
import "./pictures.js";
import { el, facts } from "./dom.js";
import { evidenceOf } from "./evidence.js";
import { listOf, periodOf, reasonsOf, scoreOf } from "./findings.js";
import { count, number, sum } from "./words.js";

function followSystemTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => document.documentElement.setAttribute("theme", dark.matches ? "dark" : "light");
  dark.addEventListener("change", apply);
  apply();
}

const pictureOf = (tag, data, more) => Object.assign(el(tag), more, { data: JSON.stringify(data) });
const fill = (element, ...content) => element.replaceChildren(el("div", content));
const linesOf = (lines) => el("ul.sal-reasons", lines.map((line) => el("li", line)));

function incidentOf({ finding, story, coverage, evidence, triage }, heading) {
  const events = el("div");
  const picture = pictureOf("sal-story", story);
  picture.addEventListener("sal-select", ({ detail }) => {
    const places = new Set(picture.selectedSteps);
    const total = sum([...places], (place) => story.steps[place].events);
    fill(events, evidenceOf(evidence, detail.query && { label: detail.label, total, has: (event) => places.has(event.step) }));
  });
  fill(events, evidenceOf(evidence));
  return [
    el("p.sal-muted", [`Score ${scoreOf(finding)}`, count(finding.count, "alert"), periodOf(finding)].filter(Boolean).join(" · ")),
    coverage.stages.some((stage) => stage.events) && pictureOf("sal-coverage", coverage),
    picture,
    triage?.length > 0 && [el(heading, "Triage"), linesOf(triage)],
    el(heading, "Evidence"),
    events,
    el(heading, "Reasons"),
    reasonsOf(finding),
  ];
}

function incidentsOf({ result, cases }) {
  const chosen = el("div");
  const choose = (finding) => {
    list.mark(finding);
    fill(chosen, el("h3.report-title", finding.title), incidentOf({ finding, ...cases[finding.rank - 1] }, "h4"));
  };
  const list = listOf(result, choose);
  choose(result.findings[0]);
  return [result.total > 1 && el("div.report-list", el("div.sal-bar", el("strong", list.heading)), list.element), chosen];
}

function findingsOf({ result, cases }, map) {
  const events = el("div");
  const picture = pictureOf("sal-result", result, { map: map && JSON.stringify(map) });
  picture.addEventListener("sal-finding", ({ detail }) => {
    fill(events, detail.rank > 0 && [el("h3", "Evidence"), evidenceOf(cases[detail.rank - 1].evidence)]);
  });
  return [picture, events];
}

function sectionOf(part, map) {
  const { module, notes, findings } = part.result;
  return el(
    "section",
    el("h2", module === "incidents" ? "Incidents" : `Module ${module}`),
    notes.length > 0 && el("p.sal-muted", notes.join(" ")),
    !findings.length ? el("p", "Nothing was found.") : part.cases[0].story ? incidentsOf(part) : findingsOf(part, map),
  );
}

function originsOf({ inputs, settings, digests }) {
  const rowOf = ({ name, sha256, bytes, note }) =>
    el("tr", el("td", el("bdi", name)), el("td.sal-count", sha256 && number(bytes)), el("td", sha256 && el("code", sha256), note && el("div.sal-muted", note)));
  const head = el("tr", el("th", "File"), el("th.sal-count", "Bytes"), el("th", "SHA-256"));
  return el(
    "section",
    el("h2", "Inputs and settings"),
    inputs.length > 0 && el("table.report-inputs", el("thead", head), el("tbody", inputs.map(rowOf))),
    facts([...Object.entries(settings), ...Object.entries(digests).map(([module, digest]) => [`digest of ${module}`, digest])]),
  );
}

followSystemTheme();
const report = JSON.parse(document.getElementById("data").textContent);
document.title = report.title;
document.body.append(
  el(
    "main",
    el("p.sal-muted", report.subject),
    el("h1.report-title", report.title),
    report.incident && incidentOf(report.incident, "h2"),
    report.parts?.map((part) => sectionOf(part, report.map)),
    report.map && el("section", el("h2", "Network"), pictureOf("sal-map", report.map)),
    originsOf(report),
  ),
);
