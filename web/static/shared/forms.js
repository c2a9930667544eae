/** Small pieces that the pages away from the table share. */

import { get } from "./api.js";
import { element } from "./dom.js";
import { guarded } from "./bottom_sheet.js";

/** Anything that changes the library says so here, and the page fetches it again. */
export const changed = () => dispatchEvent(new Event("library"));

/**
 * @param {(values: Record<string, string>) => Promise<unknown>} submitted
 * @param {...(Node | false | null | undefined)} content
 */
export function form(submitted, ...content) {
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    guarded(submitted)(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(made))));
  };
  const made = element("form", { submit }, ...content);
  return made;
}

/** @param {string} name @param {string} label @param {Record<string, unknown>} [attributes] */
export function textField(name, label, attributes = {}) {
  return element("label", {}, label, element("input", { name, autocomplete: "off", ...attributes }));
}

/** @param {string} name @param {string} label @param {string} placeholder @param {string} [value] */
export function textArea(name, label, placeholder, value = "") {
  return element("label", {}, label, element("textarea", { name, rows: 4, placeholder, spellcheck: "false" }, value));
}

/** @param {string} title @param {(string | Node)[]} lines @param {boolean} [bad] */
export function findings(title, lines, bad = false) {
  const list = element("ul", { class: `findings${bad ? " error" : ""}` }, ...lines.map((line) => element("li", {}, line)));
  return lines.length ? element("div", {}, title && element("h3", {}, title), list) : null;
}

/**
 * Something that can't be undone takes a second tap.
 * @param {string} label
 * @param {() => Promise<unknown>} confirmed
 */
export function carefulButton(label, confirmed) {
  const click = () => (button.textContent === label ? (button.textContent = `${label}: sure?`) : guarded(confirmed)());
  const button = element("button", { type: "button", click, blur: () => (button.textContent = label) }, label);
  return button;
}

/** @param {Blob} file @param {string} name @param {string} label */
export function downloadLink(file, name, label) {
  return element("a", { class: "button", href: URL.createObjectURL(file), download: name }, label);
}

/** A plain link can't carry the join code, so the file is fetched first. */
export const download = guarded(async (/** @type {string} */ path, /** @type {string} */ name) => {
  downloadLink(await get(path), name, "").click();
});
