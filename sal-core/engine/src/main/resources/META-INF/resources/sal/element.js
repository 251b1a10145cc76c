import { el } from "./dom.js";

/** An element that draws the JSON text in its property `data`. A subclass's `draw` gives its children. */
export class Picture extends HTMLElement {
  #data;

  get data() {
    return this.#data;
  }

  set data(text) {
    if (text === this.#data) return;
    this.#data = text;
    this.redraw();
  }

  connectedCallback() {
    // A value that was set before the element was defined hides the accessor.
    if (Object.hasOwn(this, "data")) {
      const early = this.data;
      delete this.data;
      this.#data = early;
    }
    this.redraw();
  }

  redraw() {
    if (!this.isConnected) return;
    if (!this.#data) {
      this.replaceChildren(el("p.sal-empty", "Loading…"));
      return;
    }
    try {
      this.replaceChildren(...this.draw(JSON.parse(this.#data)).filter(Boolean));
    } catch (failure) {
      this.replaceChildren(el("p.sal-empty", { role: "alert" }, `This cannot be drawn: ${failure.message}`));
    }
  }
}
