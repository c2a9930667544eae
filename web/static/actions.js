/** Sends commands, explains refusals, and offers actions in the bottom sheet. */

import { post } from "./api.js";
import { element } from "./dom.js";
import { closeSheet, guarded, object, openSheet } from "./sheet.js";

/** @typedef {import("./types.js").Action} Action */
/** @typedef {import("./types.js").Entry} Entry */

/** The table as this phone last saw it. */
export const table = {
  live: /** @type {?import("./types.js").Live} */ (null),
  /** The seat that this phone is for, if it is for one. */
  seat: /** @type {?import("./types.js").Seat} */ (null),
};

/** @type {Map<string, number>} */
const remembered = new Map();

/**
 * @param {string[]} commands
 * @param {number} [seen] the seq that they were meant for, unless any will do
 * @param {string} [burst]
 * @returns {Promise<void>}
 */
async function deliver(commands, seen, burst) {
  const reply = await post(commands, seen, burst);
  if (reply.ok) return closeSheet();
  const choice = await object(reply);
  if (choice === "force") await deliver(commands.map((command) => command.replace(/^(force )?/, "force ")), seen);
  else if (choice && reply.instead) perform(reply.instead[Number(choice)], seen);
}

export const send = guarded(deliver);

/**
 * @param {Entry} entry
 * @param {string} [name]
 */
export function stepper(entry, name = entry.key) {
  const value = (entry.remember ? remembered.get(name) : null) ?? entry.value;
  const limits = { min: entry.least, max: entry.most, inputmode: entry.least >= 0 && "numeric" };
  const input = element("input", { type: "number", name, value, required: true, "aria-label": entry.label, ...limits });
  /** @param {number} by @param {string} face @param {string} word */
  const button = (by, face, word) => {
    const click = () => (input.value = String(Math.max(entry.least, Math.min(Number(input.value) + by, entry.most))));
    return element("button", { type: "button", "aria-label": `${entry.label} ${word}`, "data-repeats": true, click }, face);
  };
  const row = element("div", { class: "stepper" }, button(-entry.step, "−", "down"), input, button(entry.step, "+", "up"));
  return element("div", {}, element("small", {}, entry.label), row);
}

/**
 * @param {Action} action
 * @param {number} [seen]
 */
export function perform(action, seen) {
  const fields = action.fields ?? [];
  if (!fields.length) return void send(action.commands, seen);
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    let commands = action.commands;
    for (const { key } of fields) {
      const value = Number(new FormData(form).get(key));
      remembered.set(key, value);
      const signed = value < 0 ? `${value}` : `+${value}`;
      commands = commands.map((text) => text.replace(`{${key}}`, `${value}`).replace(`{${key}:+}`, signed));
    }
    // If the table had moved on, the player has now been told, and a second OK is for the new moment.
    send(commands, seen).then(() => (seen &&= table.live?.seq));
  };
  const form = element("form", { submit, "data-no-ask": true }, ...fields.map((entry) => stepper(entry)), element("button", { class: "primary" }, "OK"));
  openSheet(action.label, form);
}

/**
 * Buttons for actions. A correction holds whatever has happened since; a move is for the moment on show.
 * @param {Action[]} actions
 * @param {{primary?: boolean, seen?: number}} [options] `seen` defaults to the seq at the time of the tap
 */
export function actionButtons(actions, { primary = false, seen } = {}) {
  const buttons = actions.map((action, index) => {
    const click = () => perform(action, action.by_hand ? undefined : (seen ?? table.live?.seq));
    return element("button", { class: primary && !index && "primary", click }, action.label);
  });
  return buttons.length ? element("div", { class: "buttons" }, ...buttons) : null;
}
