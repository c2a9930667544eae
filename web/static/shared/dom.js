/** Builds elements. Text only ever goes in as text. */

/** @type {import("./types.js").Seat[]} */
export const SEATS = ["p1", "p2"];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] functions become listeners; false and null are left out
 * @param {...(Node | string | false | null | undefined)} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @template {HTMLElement} [Found=HTMLButtonElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function find(selector, within = document) {
  return /** @type {Found} */ (within.querySelector(selector));
}

/** @type {WeakMap<HTMLElement, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws only when the data has changed, as a button that is replaced under a finger loses its tap.
 * @param {HTMLElement} parent
 * @param {unknown} data
 * @param {() => (Node | false | null | undefined | "")[]} draw
 */
export function redraw(parent, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(parent) === key) return;
  drawnFrom.set(parent, key);
  parent.replaceChildren(...draw().flatMap((child) => child || []));
}

/**
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>} the value of the button that closed it
 */
export function ask(dialog) {
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  return new Promise((done) => dialog.addEventListener("close", () => done(dialog.returnValue), { once: true }));
}

const MENTION_MS = 4000;
let mentioned = 0;

/** A line that shows for a moment and needs no answer. @param {string} text */
export function mention(text) {
  find("#mention").textContent = text;
  clearTimeout(mentioned);
  mentioned = setTimeout(() => (find("#mention").textContent = ""), MENTION_MS);
}

/**
 * @param {import("./types.js").Card} card
 * @param {() => void} click
 * @param {string} [detail]
 */
export function cardButton(card, click, detail = "") {
  const facts = [card.facts + (card.example ? " · example" : ""), detail].filter(Boolean).join("\n");
  const picture = card.picture && element("img", { class: "thumbnail", loading: "lazy", src: `/ui/pictures/${card.picture}?thumbnail`, alt: "" });
  const attributes = { class: picture ? "card pictured" : "card", "data-colour": card.colour, "data-card": card.id, click };
  return element("button", attributes, picture, element("b", {}, card.name), element("small", {}, facts));
}

/** @param {string} text as one word of notation */
export const quoted = (text) => `"${text.replace(/[\\"“”]/g, "\\$&")}"`;

/** @param {string} name @param {string} label @param {string[][]} options value and text */
export function select(name, label, options) {
  return element("label", {}, label, element("select", { name }, ...options.map(([value, text]) => element("option", { value }, text))));
}

/** @param {string} name @param {string} label @param {boolean} [checked] */
export function toggle(name, label, checked = false) {
  return element("label", { class: "switch" }, element("input", { type: "checkbox", name, checked }), label);
}

/**
 * A button that opens the file chooser, or the camera.
 * @param {string} label
 * @param {Record<string, string>} attributes
 * @param {(file: File) => void} chosen
 */
export function fileButton(label, attributes, chosen) {
  const change = () => {
    const file = input.files?.[0];
    input.value = ""; // so that the same file can be chosen again
    if (file) chosen(file);
  };
  const input = element("input", { type: "file", ...attributes, change });
  return element("label", { class: "button" }, label, input);
}

/** Plain http has no live camera, but it may ask for a photo. */
export const CAMERA = { accept: "image/*", capture: "environment" };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
