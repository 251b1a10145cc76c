// Builds elements. Text only ever becomes text nodes, so markup in an event stays text.

const SVG_TAGS = new Set(["svg", "rect", "line", "path", "text", "title"]);

/** Spells out characters that are unseen or that reorder their neighbours. */
export function visible(text) {
  return String(text).replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}|\p{Cs}|[\ufffe\uffff]/gu, (unseen) => {
    return `[U+${unseen.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}]`;
  });
}

/** Such as `el("p.sal-muted", { title }, "text")`. Children and attributes that are false or absent are left out. */
export function el(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const item of content.flat(3)) {
    if (item == null || item === false) continue;
    if (item instanceof Node) element.append(item);
    else if (typeof item === "object") setAttributes(element, item);
    else element.append(visible(item));
  }
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
}

export function button(label, onclick, attributes) {
  return el("button.sal-button", { type: "button", onclick, ...attributes }, label);
}

/** Names and values; pairs without a value are left out. */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value != null && value !== "");
  return el(
    "dl.sal-facts",
    known.map(([name, value]) => [el("dt", name), el("dd", el("bdi", value))]),
  );
}

/** Makes buttons one stop for Tab, with the arrow keys moving among them and pressing them. */
export function walkWithArrows(buttons) {
  buttons.forEach((item, place) => {
    item.tabIndex = place === 0 ? 0 : -1;
    item.addEventListener("keydown", (event) => {
      const next = buttons[{ ArrowDown: place + 1, ArrowUp: place - 1, Home: 0, End: buttons.length - 1 }[event.key]];
      if (!next) return;
      event.preventDefault();
      event.stopPropagation();
      next.focus();
      if (next.getAttribute("aria-pressed") !== "true") next.click();
    });
  });
}

/** Scrolls a list to one of its items, and leaves the page where it is. */
export function scrollWithin(list, item) {
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) list.scrollTop += inner.top - outer.top;
}
