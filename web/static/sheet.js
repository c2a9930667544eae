/** The bottom sheet, and the dialog that says why something wasn't done. */

import { Declined, NotJoined } from "./api.js";
import { ask, element, find } from "./dom.js";
import "./taps.js";

/** @type {HTMLDialogElement} */
const sheet = find("#sheet");

export const closeSheet = () => sheet.close();

sheet.addEventListener("click", (event) => event.target === sheet && event.offsetY < 0 && sheet.close());

/**
 * @param {string} title
 * @param {...(Node | false | null | undefined)} content
 */
export function openSheet(title, ...content) {
  find("#sheet-title").textContent = title;
  find("#sheet-body").replaceChildren(...content.flatMap((node) => node || []));
  if (!sheet.open) sheet.showModal();
}

/**
 * @param {Partial<import("./types.js").Reply>} reply
 * @returns {Promise<string>} "force", the index of what to do instead, or nothing
 */
export function object({ message, rule, can_force: canForce, instead = [] }) {
  find("#refusal-text").textContent = message ?? "";
  const link = find("#refusal-rule");
  link.hidden = !rule;
  link.textContent = `Read rule ${rule}`;
  link.setAttribute("href", `/rules#${rule}`);
  find("#refusal-instead").replaceChildren(...instead.map(({ label }, value) => element("button", { value }, label)));
  find("#refusal [value=force]").hidden = !canForce;
  return ask(find("#refusal"));
}

/**
 * Wraps a handler, so that a failure is shown and declining to join is not one.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<unknown>} handler
 */
export function guarded(handler) {
  return async (/** @type {Arguments} */ ...given) => {
    try {
      await handler(...given);
    } catch (error) {
      if (error instanceof NotJoined) return;
      if (!(error instanceof Declined)) console.error(error);
      await object({ message: error instanceof Declined ? error.message : "The table didn’t answer. Is the Wi-Fi on?" });
    }
  };
}
