// How nodes and edges look, in the colours of look.css.
import { visible } from "./dom.js";
import { SEVERITIES } from "./words.js";

const FONT = "system-ui, sans-serif";
const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, size) {
  ruler.font = `${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

/** Text as at most so many lines of a width, with an ellipsis if it is cut. */
export function fitted(text, width, size, mostLines = 1) {
  let rest = [...visible(String(text).slice(0, 400)).replace(/\s+/g, " ")];
  const lines = [];
  while (rest.length && lines.length < mostLines) {
    let end = Math.min(rest.length, 80);
    while (end > 1 && textWidth(rest.slice(0, end).join(""), size) > width) end--;
    const isLast = lines.length === mostLines - 1;
    const space = rest.lastIndexOf(" ", end);
    if (end < rest.length && !isLast && space > end / 3) end = space + 1;
    lines.push(end < rest.length && isLast ? `${rest.slice(0, end - 1).join("").trimEnd()}…` : rest.slice(0, end).join("").trim());
    rest = rest.slice(end);
  }
  return lines;
}

export function styleFor(element) {
  const colour = (name) => getComputedStyle(element).getPropertyValue(`--sal-${name}`).trim();
  const line = (name) => ({ "line-color": colour(name), "target-arrow-color": colour(name) });
  const text = { "font-family": FONT, label: "data(label)", "text-wrap": "wrap", "text-max-width": 999 };
  const rules = {
    node: {
      ...text,
      shape: "round-rectangle",
      width: "data(width)",
      height: "data(height)",
      color: colour("text"),
      "font-size": 13,
      "line-height": 1.2,
      "text-valign": "center",
      "background-color": colour("panel"),
      "border-width": 1.5,
      "border-color": colour("muted"),
      "z-index-compare": "manual",
      "z-index": 3,
    },
    edge: {
      ...text,
      ...line("muted"),
      width: "data(thickness)",
      color: colour("muted"),
      "font-size": 11,
      "curve-style": "unbundled-bezier",
      "control-point-distances": "data(bend)",
      "control-point-weights": 0.5,
      "edge-distances": "node-position",
      "target-arrow-shape": "triangle",
      "arrow-scale": 0.9,
      "text-background-color": colour("bg"),
      "text-background-opacity": 1,
      "text-background-padding": 2,
      "text-events": "yes",
      "z-index-compare": "manual",
      "z-index": 1,
    },
    "edge.crowded": { label: "" },
    "edge.captioned": { "z-index": 2 },
    "edge.tie": { "target-arrow-shape": "none" },
    "node.alert, node.value, node.shared": { shape: "rectangle", "border-width": 1, "background-color": colour("bg") },
    "node.entry": { shape: "cut-rectangle" },
    "node.round": { shape: "ellipse", "background-color": colour("line"), "border-width": 1 },
    "node.quiet": { "border-color": colour("line"), color: colour("muted") },
    "node.crowd": { "border-style": "double", "border-width": 5 },
    "node.inferred": { "border-style": "dashed", "font-style": "italic", "background-color": colour("bg") },
    "node.next": { "border-style": "dotted", "border-width": 2, shape: "cut-rectangle", "background-color": colour("bg") },
    "edge.inferred": { "line-style": "dashed", "line-dash-pattern": [8, 5] },
    "edge.next": { "line-style": "dotted", "target-arrow-fill": "hollow", "arrow-scale": 1.2 },
    "node.area": {
      "background-color": colour("line"),
      "background-opacity": 0.28,
      "border-width": 0,
      color: colour("muted"),
      "font-weight": "bold",
      "text-valign": "top",
      "text-margin-y": 26,
      "z-index": 0,
      events: "no",
    },
  };
  for (const severity of SEVERITIES) {
    rules[`node.${severity}`] = { "border-color": colour(severity) };
    rules[`edge.${severity}`] = line(severity);
  }
  rules[".faded"] = { opacity: 0.3 };
  rules[".chosen"] = { "underlay-color": colour("accent"), "underlay-opacity": 0.3, "underlay-padding": 5 };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
