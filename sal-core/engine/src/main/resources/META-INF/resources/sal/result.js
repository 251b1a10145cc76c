import { bubblesOf } from "./bubbles.js";
import { button, el } from "./dom.js";
import { Picture } from "./element.js";
import { listOf, periodOf, reasonsOf } from "./findings.js";
import { viewOf } from "./graph.js";
import { mapOf } from "./map.js";
import { seriesOf } from "./series.js";

/**
 * A module's findings beside a picture, which is chosen by what the findings hold, not by the module's name.
 *
 * With the data of `<sal-map>` in the property `map`, paths are drawn on that network. Choosing a finding fires
 * `sal-finding` with its `rank` and `id`.
 */
class Result extends Picture {
  draw(result) {
    const { findings, notes } = result;
    if (!findings.length) return [el("div.sal-empty", el("p", "Nothing was found."), notes.map((note) => el("p", note)))];
    const stage = el("div.sal-stage");
    const about = el("div.sal-about", { tabindex: 0, role: "group", "aria-label": `Reasons of ${result.module}` });
    const isCluster = (finding) => finding.graph?.nodes.some((node) => node.kind === "cluster") ?? !finding.series;
    const overview = findings.every(isCluster) ? bubblesOf(findings, (finding) => choose(finding, true)) : null;
    const back = button("All", () => choose());
    const list = listOf(result, (finding) => choose(finding));

    const choose = (finding, isFromOverview) => {
      // Someone who walks the circles by keyboard stays among them.
      const staysInOverview = overview && (!finding?.graph || (isFromOverview && stage.querySelector(":focus-visible")));
      list.mark(finding);
      back.hidden = !overview || Boolean(staysInOverview);
      about.replaceChildren(el("div", finding ? [el("strong", finding.title), el("p.sal-muted", periodOf(finding)), reasonsOf(finding)] : notes.map((note) => el("p", note))));
      about.hidden = !about.textContent;
      if (!staysInOverview) stage.replaceChildren(...this.#picturesOf(finding));
      else if (!stage.contains(overview.view)) stage.replaceChildren(overview.view);
      if (staysInOverview && !isFromOverview) overview.mark(finding);
      this.dispatchEvent(new CustomEvent("sal-finding", { detail: { rank: finding?.rank ?? 0, id: finding?.id ?? "" }, bubbles: true }));
    };
    choose(overview ? undefined : findings[0]);
    const side = el("div.sal-side", el("div.sal-bar", el("strong", list.heading), back), list.element, about);
    return [el("div.sal-result-parts", side, stage)];
  }

  #picturesOf(finding) {
    const onNetwork = this.map && Array.isArray(finding.path);
    return [seriesOf(finding), onNetwork ? mapOf(JSON.parse(this.map), [finding]) : viewOf(finding.graph)].filter(Boolean);
  }
}

customElements.define("sal-result", Result);
