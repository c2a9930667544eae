/** The bottom sheet, and the dialog that says why something wasn't done. */

import { Declined, NotJoined } from "./api.js";
import { ask, find } from "./dom.js";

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
 * @param {string} message
 * @param {boolean} [canForce]
 * @returns {Promise<boolean>} whether the table insists
 */
export async function object(message, canForce = false) {
  find("#refusal-text").textContent = message;
  find("#refusal [value=force]").hidden = !canForce;
  return (await ask(find("#refusal"))) === "force";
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
      await object(error instanceof Declined ? error.message : "The table didn’t answer. Is the Wi-Fi on?");
    }
  };
}
