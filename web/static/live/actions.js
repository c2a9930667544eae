/** Sends commands, explains refusals, and offers actions in the bottom sheet. */

import { post } from "../shared/api.js";
import { element, find, mention } from "../shared/dom.js";
import { openFinder } from "./card_finder.js";
import { closeSheet, guarded, object, openSheet, sameSheet } from "../shared/bottom_sheet.js";

/** @typedef {import("../shared/types.js").Action} Action */
/** @typedef {import("../shared/types.js").Entry} Entry */

/** The table as this phone last saw it. */
export const table = {
  live: /** @type {?import("../shared/types.js").Live} */ (null),
  night: /** @type {?typeof import("../night/at_table.js")} */ (null),
  /** The seat that this phone is for, if it is for one. */
  seat: /** @type {?import("../shared/types.js").Seat} */ (null),
};

/** Runs `update` now, and whenever the table changes, for as long as the sheet that is open stays. @param {() => void} update */
export function followInSheet(update) {
  const same = sameSheet();
  const changed = () => (same() ? update() : removeEventListener("live", changed));
  addEventListener("live", changed);
  update();
}

/**
 * Keeps `fetched` as new as the table. If that fails, the old buttons stay, and are refused if their moment has passed.
 * @template {{seq: number}} Fetched
 * @param {() => Promise<Fetched>} refetch
 * @param {Fetched} fetched
 * @param {() => void} draw
 */
export function followFetched(refetch, fetched, draw) {
  followInSheet(async () => {
    draw();
    if (fetched.seq >= (table.live?.seq ?? 0)) return;
    const newer = await refetch().catch(() => fetched);
    if (newer.seq > fetched.seq) Object.assign(fetched, newer), draw();
  });
}

/** @type {Map<string, number>} */
const remembered = new Map();
/** @type {Map<string, number>} until when the same commands again are a double tap */
const justSent = new Map();
// A slow answer reaches the screen after the table has stopped expecting a double press.
const REACTION_MS = 600;
const now = () => new Event("").timeStamp;
// It counts moves back from the moment that it was offered in, so it suits no other.
const REPAIR = /^(undo|late)\b/;
const STALE = "G6";

/**
 * @param {string[]} commands
 * @param {object} [options]
 * @param {number} [options.seen] the seq that they were meant for, if it isn't the one on show
 * @param {string} [options.burst] taps that share it are undone together
 * @param {boolean} [options.repeats] whether a second tap before the answer is meant as a second command
 * @param {boolean} [options.fromSheet] false if a sheet that is open has nothing to do with them
 * @returns {Promise<void>}
 */
async function deliver(commands, { seen = table.live?.seq, burst, repeats = false, fromSheet = true } = {}) {
  const script = commands.join("\n");
  // It would wait its turn, and reach the table too late to be known for a double press.
  const until = justSent.get(script) ?? 0;
  if (until === Infinity) return mention("Sent already. Waiting for the table…");
  if (now() < until) return mention("That was pressed twice, and counts once.");
  if (!repeats) justSent.set(script, Infinity);
  const same = sameSheet();
  const inSheet = fromSheet && find("#sheet").hasAttribute("open");
  const reply = await post(commands, seen, burst).finally(() => justSent.delete(script));
  if (reply.ok && !repeats && !burst) justSent.set(script, now() + REACTION_MS);
  if (reply.ignored) mention(reply.ignored);
  if (reply.ok) return void (inSheet && same() && closeSheet());
  // What the sheet offers has passed. A form for a move stays, to be sent again for the new moment.
  if (reply.rule === STALE && inSheet && same() && (REPAIR.test(script) || !find("#sheet form"))) closeSheet();
  const choice = await object(reply);
  if (choice === "force") await deliver(commands.map((command) => command.replace(/^(force )?/, "force ")), { seen, fromSheet: inSheet && same() });
  else if (choice && reply.instead) perform(reply.instead[Number(choice)], seen);
}

export const send = guarded(deliver);

/**
 * @param {Entry} entry
 * @param {string} [name]
 */
export function stepper(entry, name = entry.key) {
  const value = Math.min((entry.remember ? remembered.get(name) : null) ?? entry.value, entry.most);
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
export function perform(action, seen = table.live?.seq) {
  // A correction holds whatever has happened since; a move is for the moment that it was offered in.
  const meant = () => (action.by_hand ? undefined : seen);
  if (action.choices?.length || action.any_card) return askWhich(action, meant());
  if (!action.fields?.length) return void send(action.commands, { seen: meant() });
  openSheet(action.label, numbersForm(action, seen));
}

/**
 * Asks for an action's numbers, and sends it.
 * @param {Action} action
 * @param {number} [seen]
 */
export function numbersForm(action, seen) {
  const fields = action.fields ?? [];
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    let commands = action.commands;
    for (const { key } of fields) {
      const value = Number(new FormData(form).get(key));
      remembered.set(key, value);
      const signed = value < 0 ? `${value}` : `+${value}`;
      commands = commands.map((text) => text.replaceAll(`{${key}}`, `${value}`).replaceAll(`{${key}:+}`, signed));
    }
    // If the table had moved on, the player has now been told, and a second OK is for the new moment.
    submitOnce(form, commands, action.by_hand ? undefined : seen).then(() => (seen = table.live?.seq));
  };
  const form = element("form", { submit, "data-no-ask": true }, ...fields.map((entry) => stepper(entry)), element("button", { class: "primary" }, "OK"));
  return form;
}

/** @param {Action} action @param {number} [seen] */
function askWhich({ label, commands, question, choices = [], any_card: anyCard }, seen) {
  const view = table.live?.view;
  if (!view) return;
  const title = question || label;
  /** @param {import("../shared/types.js").Seat} seat @param {?string} ref */
  const chosen = (seat, ref) =>
    ref ? send((anyCard ?? []).map((text) => text.replace("{scan}", () => `${seat} scan ${ref}`)), { seen }) : mention("That code isn’t known yet. Pick the card by its name.");
  const another = () => openFinder(title, view, view.active, chosen, chosen);
  if (!choices.length) return void another();
  const hasLikeliest = `${commands}` === `${choices[0].commands}`;
  openSheet(title, actionButtons(choices, { primary: hasLikeliest, seen: () => seen }), anyCard && element("button", { click: another }, "Another card…"));
}

/**
 * Sends a form's commands, with its button off until the table has answered.
 * @param {HTMLFormElement} form
 * @param {string[]} commands
 * @param {number} [seen]
 */
export async function submitOnce(form, commands, seen) {
  const button = find("button.primary", form);
  button.disabled = true;
  await send(commands, { seen });
  button.disabled = false;
}

/**
 * @param {Action[]} actions
 * @param {{primary?: boolean, seen?: () => number | undefined}} [options] `seen` is for buttons that may be older than the table on show
 */
export function actionButtons(actions, { primary = false, seen } = {}) {
  const buttons = actions.map((action, index) =>
    element("button", { class: primary && !index && "primary", click: () => perform(action, seen?.()) }, action.label),
  );
  return buttons.length ? element("div", { class: "buttons" }, ...buttons) : null;
}
