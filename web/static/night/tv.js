/** The TV's page: every table live, the round's clock and the standings. */

import { SEATS, element, find, redraw } from "../shared/dom.js";
import { byes, drawStandings, followNight, namesOf, outcome, place, resultOf } from "./overview.js";

const SMALLEST = 0.3;
const STEP = 0.05;
const ROWS = 16;
const PAGE_MS = 8000;
/** @type {import("./types.js").Standing[]} */
let everybody = [];
let turns = 0;

/** @param {import("./types.js").Table} table */
const isBusy = ({ state }) => Boolean(state && !state.winner);

/** @param {string} name */
const folded = (name) => name.normalize("NFKC").toLowerCase().replace(/’/g, "'");

/** Under any names that its players have had. @param {import("./types.js").Night} night @param {import("./types.js").Pairing} pairing @param {import("./types.js").Table} table */
function isPlaying(night, { players }, { state }) {
  const seated = SEATS.map((seat) => folded(state?.[seat].name ?? ""));
  const paired = night.players.filter(({ id }) => players.includes(id));
  return state?.game === night.game && paired.every((player) => [player.name, ...player.former_names].some((name) => seated.includes(folded(name))));
}

/** @param {import("./types.js").Table} table @param {string[]} due the players who are paired there, if any are */
function drawTable(table, due) {
  const { name, online, state } = table;
  const names = SEATS.map((seat) => state?.[seat].name ?? "");
  const next = due.length > 0 && !isBusy(table);
  const status = !online ? "Offline" : next ? "Next" : !state ? "Free" : state.winner ? outcome(names, state.winner) : `Turn ${state.turn} · ${state.stage}`;
  const seats = next
    ? due.map((player) => element("p", {}, element("span", {}, player)))
    : SEATS.map((seat) => {
        const player = state?.[seat];
        const marked = seat === (state?.winner ?? state?.active) && "marked";
        return player && element("p", { class: marked }, element("span", {}, player.name), element("b", {}, `${player.life ?? player.belly}`));
      });
  return element("article", { class: online ? "" : "away" }, element("h2", {}, element("span", {}, name), element("small", {}, status)), ...seats);
}

/** A TV can't scroll, so the type shrinks until everything is on the screen. */
function fit() {
  const { style, clientHeight } = document.documentElement;
  style.removeProperty("--fit");
  if (innerWidth <= innerHeight) return;
  for (let scale = 1 - STEP; scale >= SMALLEST && document.body.scrollHeight > clientHeight; scale -= STEP) style.setProperty("--fit", `${scale}`);
}

/** Long standings take turns on a wide screen, or they would shrink the tables too. */
function showStandings() {
  const pages = innerWidth > innerHeight ? Math.ceil(everybody.length / ROWS) || 1 : 1;
  const [page, size] = [turns % pages, Math.ceil(everybody.length / pages)];
  const shown = everybody.slice(page * size, (page + 1) * size);
  redraw(find("#standings"), shown, () => [drawStandings(shown)]);
  fit();
}

followNight(({ tables, night, standings }) => {
  const round = night?.open ? night.rounds[night.rounds.length - 1] : undefined;
  const pending = night && round ? round.pairings.filter((pairing) => !resultOf(pairing)).map((pairing) => ({ pairing, names: namesOf(night, pairing.players) })) : [];
  const stage = !night ? "" : !night.open ? " · Final standings" : round ? ` · Round ${night.rounds.length}` : "";
  find("#title").textContent = (night?.title ?? "Playtest night") + stage;
  redraw(find("#live"), [tables, pending], () => tables.map((table) => drawTable(table, pending.find(({ pairing }) => pairing.table === table.name)?.names ?? [])));
  const lines = pending.flatMap(({ pairing, names }) => {
    const table = tables.find(({ name }) => name === pairing.table);
    if (table && (!isBusy(table) || (night && isPlaying(night, pairing, table)))) return [];
    return `${table ? `Next at ${table.name}` : place(pairing)}: ${names.join(" against ")}`;
  });
  if (night && round?.byes.length) lines.push(byes(night, round.byes));
  redraw(find("#waiting"), lines, () => lines.map((line) => element("li", {}, line)));
  everybody = standings;
  showStandings();
});
addEventListener("resize", showStandings);
setInterval(() => (turns++, showStandings()), PAGE_MS);
