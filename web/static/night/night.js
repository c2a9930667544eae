/** The host's page: the round, the players and the tables. */

import { get, leaveIfNotJoined } from "../shared/api.js";
import { guarded } from "../shared/bottom_sheet.js";
import { element, find, redraw } from "../shared/dom.js";
import { drawStandings, followNight } from "./overview.js";
import { addingForm, openPlayer } from "./players.js";
import { drawEarlier, drawRound, openNight } from "./rounds.js";
import { addTable, drawTable, printCodes } from "./tables.js";

/** @param {import("../shared/types.js").Game[]} games @param {import("./types.js").Overview} overview */
function show(games, { tables, night, standings, link, follows }) {
  const playable = tables.filter((table) => table.online && table.takes_pairings).map((table) => table.name);
  const decks = games.find((game) => game.name === night?.game)?.decks.map((deck) => deck.name) ?? [];
  const invitation = () => [
    element("p", {}, night ? `${night.title} has ended.` : "Enter the players, and get pairings, a clock and standings. Tables work without a night too."),
    element("button", { class: "primary", click: () => openNight(games) }, "Start a night"),
  ];
  const elsewhere = () => [element("p", {}, "This box follows a host, whose Night page has the round and the standings. Your pairing is offered at the table.")];
  redraw(find("#round"), [night, playable], () => (night?.open ? drawRound(night, playable) : follows ? elsewhere() : invitation()));

  /** @param {string} name */
  const drawName = (name) => {
    const player = night?.open && night.players.find((each) => each.name === name);
    return player ? element("button", { click: () => openPlayer(player, decks) }, name, player.deck && element("small", {}, player.deck)) : name;
  };
  find("#players").hidden = !night;
  redraw(find("#add"), [night?.uid, night?.open], () => [night?.open && addingForm(decks)]);
  redraw(find("#standings"), [standings, night?.players, night?.open], () => [drawStandings(standings, drawName)]);

  find("#tables").hidden = false;
  find("#link").textContent = link;
  find("#print").hidden = !tables.some((table) => table.kind === "phones");
  redraw(find("#tables .stack"), tables.map((table) => ({ ...table, state: null })), () => tables.map(drawTable));

  const earlier = find("#earlier");
  const unfolded = [...earlier.querySelectorAll("details[open] summary")].map((summary) => summary.textContent);
  redraw(earlier, [night, playable], () => (night ? drawEarlier(night, playable) : []));
  for (const details of earlier.querySelectorAll("details")) details.open = unfolded.includes(find("summary", details).textContent);
}

find("#add-table").addEventListener("click", addTable);
find("#print").addEventListener("click", printCodes);
guarded(async () => {
  const games = await get("/ui/games").catch(leaveIfNotJoined);
  followNight((overview) => show(games, overview));
})();
