/** What the live page gains once its table is one of several: its name, its pairing, and the form after a match. */

import { send, table } from "../live/actions.js";
import { drawSetup } from "../live/new_match.js";
import { get } from "../shared/api.js";
import { guarded, openWhenFetched } from "../shared/bottom_sheet.js";
import { SEATS, element, find } from "../shared/dom.js";
import { openAnswers } from "./answers.js";

/** @type {?number} the last match that this phone saw end */
let ended = null;

/** For a pairing that leaves something to say, such as a kaiju's stats. */
const openSetup = guarded((/** @type {import("../shared/types.js").Seating} */ { game, players, decks }) =>
  openWhenFetched(get("/ui/games"), (/** @type {import("../shared/types.js").Game[]} */ games) => {
    drawSetup(games, games.find((each) => each.name === game) ?? games[0], { p1: players[0], p2: players[1] });
    SEATS.forEach((seat, at) => {
      /** @type {HTMLSelectElement} */
      const deck = find(`#sheet [name="${seat}.deck"]`);
      deck.selectedIndex = Math.max(0, [...deck.options].findIndex((option) => option.value === decks[at]));
      deck.dispatchEvent(new Event("change", { bubbles: true }));
    });
  }),
);

function start() {
  const offer = table.live?.night?.offer;
  if (offer) offer.commands.length ? send(offer.commands) : openSetup(offer.seating);
}

const pairing = element("button", { id: "pairing", class: "primary", hidden: true, click: start });
pairing.style.overflowWrap = "anywhere";
if (!document.body.classList.contains("tv")) find("#notices").append(pairing);

/** @param {import("../shared/types.js").Live} live */
export function show({ night, view, match }) {
  if (view?.winner) ended = match;
  Object.assign(pairing, { hidden: !night?.offer, textContent: `Start ${night?.offer?.label}` });
  find("[data-do=start]")?.classList.toggle("primary", !night?.offer);
  if (!night) return;
  find("#title").textContent = night.name + (view ? ` · Turn ${view.turn}` : "");
  Object.assign(find("#title").style, { overflow: "hidden", textOverflow: "ellipsis" });
}

export function formButton() {
  const [match, live] = [ended, table.live];
  if (!match || !live?.night) return "";
  return element("button", { click: guarded(() => openAnswers(match, table.seat)) }, match === live.match ? "How was it?" : "How was the last match?");
}
