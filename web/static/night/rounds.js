/** The host's view of the rounds: pairing them, and each pairing's result and table. */

import { guarded, openSheet } from "../shared/bottom_sheet.js";
import { element, select } from "../shared/dom.js";
import { carefulButton, form, textField } from "../shared/forms.js";
import { change } from "./changes.js";
import { byes, namesOf, outcome, place, resultOf } from "./overview.js";

/** @typedef {import("./types.js").Night} Night */
/** @typedef {import("./types.js").Pairing} Pairing */

const send = guarded(change);
/** @param {number} value */
const minutesField = (value) => textField("minutes", "Minutes a round (0 for no clock)", { type: "number", inputmode: "numeric", min: 0, max: 600, value, required: true });

/** @param {import("../shared/types.js").Game[]} games */
export function openNight(games) {
  const opening = form(
    ({ title, game, system, minutes }) => change("open", { title, game, system, minutes: Number(minutes) }),
    textField("title", "Title", { maxlength: 60, placeholder: "Playtest night" }),
    select("game", "Game", games.map((game) => [game.name, game.title])),
    select("system", "Pairings", [["swiss", "Swiss: like scores meet"], ["round-robin", "Round robin: everybody meets"]]),
    minutesField(40),
    element("button", { class: "primary" }, "Open the night"),
  );
  opening.toggleAttribute("data-no-ask");
  openSheet("A new night", opening);
}

/** @param {Night} night @param {number} round @param {Pairing} pairing @param {string[]} tables */
function openPairing(night, round, pairing, tables) {
  const { players, played, entered } = pairing;
  const names = namesOf(night, players);
  /** @param {string} label @param {boolean} pressed @param {string} what @param {object} details */
  const choice = (label, pressed, what, details) => element("button", { "aria-pressed": `${pressed}`, click: () => send(what, { round, players, ...details }) }, label);
  const results = /** @type {const} */ (["p1", "p2", "draw"]).map((result) => choice(outcome(names, result), result === resultOf(pairing), "enter", { result }));
  const movable = !resultOf(pairing) && round === night.rounds.length;
  const places = [...tables, null].map((table) => choice(table ?? "On dice", table === pairing.table, "seat", { table }));
  openSheet(
    names.join(" against "),
    element("small", {}, played ? `At the table: ${outcome(names, played)}. You can correct that here.` : "The result comes from the table. For a game on dice, enter it here."),
    element("div", { class: "buttons", role: "group", "aria-label": "Result" }, ...results),
    entered && element("button", { click: () => send("enter", { round, players, result: null }) }, "Leave it to the table"),
    movable && element("small", {}, "Where they play"),
    movable && element("div", { class: "buttons", role: "group", "aria-label": "Table" }, ...places),
  );
}

/** @param {Night} night @param {number} number @param {string[]} tables */
function drawPairings(night, number, tables) {
  const round = night.rounds[number - 1];
  const rows = round.pairings.map((pairing) => {
    const names = namesOf(night, pairing.players);
    const result = resultOf(pairing);
    const status = result ? outcome(names, result) + (pairing.entered ? " (entered)" : "") : place(pairing);
    const attributes = { class: `row pairing${result ? " done" : ""}`, disabled: !night.open, click: () => openPairing(night, number, pairing, tables) };
    return element("button", attributes, element("b", {}, names.join(" against ")), element("small", {}, status));
  });
  return [...rows, round.byes.length > 0 && element("p", {}, byes(night, round.byes))];
}

/** On a Pi it takes seconds. @param {HTMLButtonElement} button @param {number} round */
async function pair(button, round) {
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: "Pairing…" });
  await send("pair", { round });
  Object.assign(button, { disabled: false, textContent: label });
}

/** @param {Night} night @param {string[]} tables those that can take a pairing */
export function drawRound(night, tables) {
  const round = night.rounds.length;
  const pending = night.rounds[round - 1]?.pairings.some((pairing) => !resultOf(pairing));
  const ready = !pending && night.players.filter((player) => !player.dropped).length > 1;
  // An undo at a table can take a result back after the next round has been paired.
  const gaps = night.rounds.slice(0, -1).flatMap(({ pairings }, at) => pairings.filter((each) => !resultOf(each)).map((pairing) => ({ pairing, number: at + 1 })));
  const drawGap = (/** @type {{pairing: Pairing, number: number}} */ { pairing, number }) =>
    element("button", { class: "row error", click: () => openPairing(night, number, pairing, []) }, `Round ${number} has no result for ${namesOf(night, pairing.players).join(" against ")}`);
  /** @type {HTMLButtonElement} */
  const next = element("button", { class: ready && "primary", disabled: !ready, click: () => pair(next, round + 1) }, `Pair round ${round + 1}`);
  return [
    element("h2", {}, round ? `${night.title}: round ${round}` : night.title, element("span", { class: "clock", role: "timer" })),
    ...(round ? drawPairings(night, round, tables) : [element("p", {}, "Enter the players. Each pair needs a table, and the first table is one of them.")]),
    ready && night.all_have_met && element("p", {}, "Everybody has met, so another round is all rematches."),
    ...gaps.map(drawGap),
    next,
  ];
}

/** @param {Night} night @param {string[]} tables */
export function drawEarlier(night, tables) {
  const round = night.rounds.length;
  const numbers = night.rounds.map((_, at) => round - at).filter((number) => number < round || !night.open);
  const rounds = numbers.map((number) => element("details", {}, element("summary", {}, `Round ${number}`), element("div", { class: "stack" }, ...drawPairings(night, number, tables))));
  const clock = () => openSheet("The round’s clock", form(({ minutes }) => change("clock", { minutes: Number(minutes) }), minutesField(night.minutes), element("button", { class: "primary" }, "Start it again")));
  const untouched = night.rounds[round - 1]?.pairings.every((pairing) => !resultOf(pairing));
  const tools = night.open
    ? [
        element("button", { click: clock }, "Set the clock"),
        untouched && carefulButton(`Take round ${round} back`, () => change("unpair", { round })),
        carefulButton("End the night", () => change("close")),
      ]
    : [element("button", { click: () => send("reopen") }, "Reopen this night")];
  const report = element("a", { class: "button", href: `/report?game=${night.game}&night=${night.uid}` }, "This night’s report");
  return [...rounds, element("div", { class: "buttons" }, report, ...tools)];
}
