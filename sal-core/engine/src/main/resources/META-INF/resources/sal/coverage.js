import { el } from "./dom.js";
import { Picture } from "./element.js";
import { count, number } from "./words.js";

const MOST_GROUNDS = 4;

/** ATT&CK's stages in order. Those that were reached say by which techniques, or by which class of alert. */
class Coverage extends Picture {
  draw({ stages }) {
    return [el("ol.sal-stages", { "aria-label": "ATT&CK stages" }, stages.map(stageOf))];
  }
}

function stageOf({ name, events, severity, by }) {
  if (!events) return el("li", name);
  const grounds = [...by].sort((a, b) => b.events - a.events);
  const rest = grounds.length - MOST_GROUNDS;
  const title = grounds.map((ground) => `${ground.name}: ${number(ground.events)}, ${ground.severity ?? "unrated"}`).join("\n");
  const shown = grounds.slice(0, MOST_GROUNDS).map((ground) => ground.name).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
  return el(
    `li.sal-reached.sal-${severity ?? "unrated"}`,
    { title },
    el("strong", name),
    el("span", count(events, "alert")),
    el("bdi.sal-muted.sal-cut", shown),
  );
}

customElements.define("sal-coverage", Coverage);
