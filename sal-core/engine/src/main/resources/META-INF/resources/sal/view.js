import "../webjars/cytoscape/3.33.1/dist/cytoscape.min.js";
import { captionOf, edgeDetails, legendOf, nameOf, nodeDetails } from "./details.js";
import { button, el } from "./dom.js";
import { saveGraphMl, savePng } from "./export.js";
import { crowdsOf, folded } from "./fold.js";
import { arrangeInLayers } from "./layers.js";
import { fitted, styleFor, textWidth } from "./paint.js";
import { bendEdges, crowdedLabels } from "./routes.js";
import { most, number, sum } from "./words.js";

const OPENED_AT_ONCE = 12;
const MARGIN = 18;
const CAPTION_WIDTH = 130;
const FEW_EDGES = 16;
const HINT = "Select a node or an arrow for details. Keys: arrows select, Enter opens a folded node, + and − zoom.";

/**
 * A graph with its tools and the details of its selection.
 *
 * A node has `id`, `kind`, `label`, `name` and `events`, and may have `note`, `severity`, `weight` and `facts`. An edge has
 * `from`, `to` and `label`, and may have `kind`, `events`, `severity`, `first` and `last`. The options are `crowds`,
 * `arrange`, `caption`, `hint` and `onSelect`.
 */
export class GraphView extends HTMLElement {
  #graph;
  #options;
  #cy;
  #chosen;
  #watchers = [];
  #opened = new Set();
  #legend = el("div.sal-legend");
  #details = el("div.sal-details", { tabindex: 0, role: "status", "aria-label": "Details of the selection" });
  #canvas = el("div.sal-canvas", { tabindex: 0, role: "application", "aria-label": "Graph", onkeydown: (event) => this.#press(event) });
  #foldButton = button("Fold", () => this.#open([]), { hidden: "" });

  constructor(graph, options) {
    super();
    this.#graph = graph;
    this.#options = { crowds: crowdsOf(graph), arrange: arrangeInLayers, caption: captionOf, ...options };
    this.shown = folded(graph, this.#options.crowds, this.#opened);
  }

  /** The Cytoscape instance, once the element has a size. */
  get cy() {
    return this.#cy;
  }

  connectedCallback() {
    const tools = [
      this.#foldButton,
      button("−", () => this.#zoom(0.8), { "aria-label": "Zoom out" }),
      button("+", () => this.#zoom(1.25), { "aria-label": "Zoom in" }),
      button("Fit", () => this.#fit()),
      button("PNG", () => savePng(this.#cy, getComputedStyle(this).backgroundColor)),
      button("GraphML", () => saveGraphMl(this.#graph)),
    ];
    this.replaceChildren(el("div.sal-bar", this.#legend, tools), this.#canvas, this.#details);
    this.#tell(null);
    const [size, theme] = [new ResizeObserver(() => this.#draw()), new MutationObserver(() => this.#cy?.style(styleFor(this)))];
    size.observe(this.#canvas);
    theme.observe(document.documentElement, { attributeFilter: ["theme"] });
    this.#watchers = [size, theme];
  }

  disconnectedCallback() {
    for (const watcher of this.#watchers) watcher.disconnect();
    this.#cy?.destroy();
    this.#cy = undefined;
  }

  /** Marks the nodes and edges that show any of these members, and shows details. It tells no one. */
  mark(members, details) {
    const wanted = new Set(members);
    this.#chosen = [...this.shown.nodes, ...this.shown.edges].filter((item) => item.members.some((member) => wanted.has(member)));
    if (!this.#chosen.length) this.#chosen = this.shown.nodes.filter((node) => node.touching.some((edge) => wanted.has(edge)));
    this.#highlight();
    this.#tell(details);
  }

  #start() {
    const cy = globalThis.cytoscape({
      container: this.#canvas,
      style: styleFor(this),
      minZoom: 0.05,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    // A listener may remove this element, which must wait until Cytoscape is done with the click.
    cy.on("tap", ({ target }) => setTimeout(() => this.#select(target === cy ? null : target.scratch("shown"))));
    cy.on("dbltap", "node.crowd", ({ target }) => setTimeout(() => this.#open(target.scratch("shown").members)));
    cy.on("mouseover mouseout", "*", ({ type }) => this.#canvas.classList.toggle("sal-pointing", type === "mouseover"));
    // The wheel scrolls the page until the graph has the focus. Cytoscape also keeps a click from giving it that.
    this.addEventListener("wheel", (event) => event.ctrlKey || this.#canvas.matches(":focus") || event.stopPropagation(), true);
    cy.on("tapstart", () => this.#canvas.focus({ preventScroll: true, focusVisible: false }));
    // It remembers where the canvas lies, which other parts of the page may change.
    this.#canvas.addEventListener("pointerenter", () => cy.resize());
    return cy;
  }

  #draw() {
    const box = { width: this.#canvas.clientWidth - 2 * MARGIN, height: this.#canvas.clientHeight - 2 * MARGIN };
    if (box.width <= 0 || box.height <= 0) return;
    this.#cy ??= this.#start();
    const { nodes, edges } = this.shown;
    nodes.forEach(measure);
    for (const edge of edges) {
      this.#caption(edge, false, CAPTION_WIDTH);
    }
    const areas = this.#options.arrange(this.shown, box) ?? [];
    const byId = new Map(nodes.map((node) => [node.id, node]));
    for (const edge of edges) {
      const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
      const room = Math.abs(from.x - to.x) - (from.width + to.width) / 2 - 36;
      if (room >= CAPTION_WIDTH && edges.length <= FEW_EDGES) this.#caption(edge, true, room);
    }
    bendEdges(this.shown);
    this.#cy.resize().elements().remove();
    this.#cy.add([...areas.map(nodeElement), ...nodes.map(nodeElement), ...edges.map(edgeElement)]);
    const crowded = new Set(crowdedLabels(this.shown, (edge) => this.#cy.$id(edge.id).midpoint()));
    for (const edge of edges) this.#cy.$id(edge.id).addClass(crowded.has(edge) ? "crowded" : "captioned");
    this.#legend.replaceChildren(el("div", legendOf(this.shown)));
    this.#highlight();
    this.#fit();
  }

  #caption(edge, hasRoom, width) {
    edge.label = fitted(this.#options.caption(edge, hasRoom), width, 11)[0] ?? "";
    edge.width = textWidth(edge.label, 11);
  }

  #fit() {
    this.#cy.fit(MARGIN);
    this.#cy.zoom(Math.min(this.#cy.zoom(), 1.1)).center();
  }

  #zoom(factor) {
    const renderedPosition = { x: this.#cy.width() / 2, y: this.#cy.height() / 2 };
    this.#cy.zoom({ level: this.#cy.zoom() * factor, renderedPosition });
  }

  /** Takes the first members out of their crowd; with none, folds all again. */
  #open(members) {
    if (!members.length) this.#opened.clear();
    for (const member of members.slice(0, OPENED_AT_ONCE)) this.#opened.add(member);
    this.#foldButton.hidden = !members.length;
    this.shown = folded(this.#graph, this.#options.crowds, this.#opened);
    this.#select(null);
    this.#draw();
    this.#canvas.focus({ preventScroll: true });
  }

  #select(item) {
    this.#chosen = item ? [item] : [];
    this.#highlight();
    if (!item) {
      this.#tell(null);
      this.#options.onSelect?.(null);
    } else if (item.touching) {
      const size = item.members.length;
      const opener = size > 1 && button(size > OPENED_AT_ONCE ? `Open ${OPENED_AT_ONCE} of ${number(size)}` : "Open", () => this.#open(item.members));
      this.#tell(nodeDetails(item, opener));
      this.#options.onSelect?.({ label: nameOf(item), nodes: item.members, edges: item.touching });
    } else {
      const [from, to] = [item.from, item.to].map((id) => nameOf(this.shown.nodes.find((node) => node.id === id)));
      this.#tell(edgeDetails([el("bdi", from), " → ", el("bdi", to)], item.members, item.kind));
      this.#options.onSelect?.({ label: `${from} → ${to}`, nodes: [], edges: item.members });
    }
  }

  #tell(details) {
    this.#details.replaceChildren(el("div", details ?? el("p.sal-muted", this.#options.hint ?? HINT)));
    this.#details.scrollTop = 0;
  }

  #highlight() {
    if (!this.#cy) return;
    const ids = new Set(this.#chosen?.map((item) => item.id));
    const all = this.#cy.elements().removeClass("chosen faded");
    const chosen = all.filter((element) => ids.has(element.id())).addClass("chosen");
    if (!chosen.length || !this.shown.edges.length) return;
    all.not(chosen.closedNeighborhood().union(chosen.connectedNodes())).not(".area").addClass("faded");
  }

  #press(event) {
    const byId = (id) => this.shown.nodes.find((node) => node.id === id);
    const order = [...new Set([...this.shown.edges.flatMap((edge) => [byId(edge.from), edge, byId(edge.to)]), ...this.shown.nodes])];
    const current = this.#chosen?.[0];
    const move = (by) => () => this.#select(order.at((current ? order.indexOf(current) + by : Math.min(by, 0)) % order.length));
    const action = {
      ArrowRight: move(1),
      ArrowDown: move(1),
      ArrowLeft: move(-1),
      ArrowUp: move(-1),
      Escape: () => this.#select(null),
      Enter: () => current?.touching && current.members.length > 1 && this.#open(current.members),
      "+": () => this.#zoom(1.25),
      "-": () => this.#zoom(0.8),
      0: () => this.#fit(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
}

/** A label lies inside its node, so labels cannot overlap where nodes do not. */
function measure(node) {
  const note = node.members.length === 1 ? node.members[0].note : node.kind !== "host" ? "" : `${node.members[0].name}, …`;
  const lines = [...fitted(nameOf(node), 150, 13, 2), ...fitted(note ?? "", 130, 13)];
  node.label = lines.join("\n");
  node.width = Math.max(56, most(lines, (line) => textWidth(line, 13)) + 20);
  node.height = lines.length * 16 + 14;
}

const KINDS = new Set(["alert", "value", "shared", "entry", "inferred", "next", "area"]);

function nodeElement(node) {
  const { id, label, width, height, x, y } = node;
  const classes = [KINDS.has(node.kind) && node.kind, node.severity, node.look, node.members?.length > 1 && "crowd"];
  return { data: { id, label, width, height }, position: { x, y }, classes: classes.filter(Boolean), scratch: { shown: node } };
}

function edgeElement(edge) {
  const { id, label, bend } = edge;
  const thickness = 1.4 + Math.log10(1 + sum(edge.members, (member) => member.events)) * 0.45;
  const classes = [edge.kind, edge.severity, edge.members[0].isTie && "tie"];
  return { data: { id, label, bend, thickness, source: edge.from, target: edge.to }, classes: classes.filter(Boolean), scratch: { shown: edge } };
}

customElements.define("sal-view", GraphView);
