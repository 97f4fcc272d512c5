// Making and replacing elements. Strings always become text, never markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Child | Child[]} Children */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes A string is the class.
 * @param {Children[]} children
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  const all = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  if (children.some((child) => typeof child === "string")) element.dir = "auto";
  return element;
}

/** @param {Element} element @param {Children[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => child || []));
}

/** @param {string | Attributes} attributes @param {() => unknown} act @param {Children[]} children */
export function button(attributes, act, ...children) {
  const element = h("button", attributes, ...children);
  element.type = "button";
  element.addEventListener("click", act);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** @param {Element} element */
const nameOf = (element) =>
  element.getAttribute("data-name") ?? element.getAttribute("aria-label") ?? element.textContent;

/**
 * Draws a part of the page again only if what it shows has changed, so that a field keeps the
 * keyboard, and a screen reader its place. Gives whether it did.
 * @param {Element} part @param {unknown} shows @param {() => Children} draw
 */
export function redraw(part, shows, draw) {
  const from = JSON.stringify(shows);
  if (drawnFrom.get(part) === from) return false;
  drawnFrom.set(part, from);
  const focus = part.contains(document.activeElement) ? document.activeElement : null;
  const unfolded = Array.from(part.querySelectorAll("[open] > summary"), nameOf);
  fill(part, draw());
  for (const summary of part.querySelectorAll("summary")) {
    if (unfolded.includes(nameOf(summary))) summary.parentElement?.setAttribute("open", "");
  }
  if (focus) {
    const same = [...part.querySelectorAll(focus.tagName)].find((e) => nameOf(e) === nameOf(focus));
    const next = same ?? part.querySelector("[tabindex]");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
  return true;
}

const SETTLING_MILLISECONDS = 350;
/** @type {WeakMap<Element, number>} */
const settled = new WeakMap();

/**
 * For a moment it takes no tap, lest the second of a double tap land on whatever the first has
 * put under the finger.
 * @param {Element} part
 */
export function settle(part = document.body) {
  clearTimeout(settled.get(part));
  part.classList.add("settling");
  settled.set(
    part,
    setTimeout(() => part.classList.remove("settling"), SETTLING_MILLISECONDS),
  );
}

let fading = 0;

/** A line over the foot of the page, for a few seconds. @param {string} text */
export function toast(text) {
  const line = byId("toast");
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(line);
  line.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => line.replaceChildren(), 6000);
}
