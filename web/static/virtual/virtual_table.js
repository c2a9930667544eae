/** The virtual table: shows the displays' pixels, and offers cards to tap on each reader. */

import { get, isSending, leaveIfNotJoined, post } from "../shared/api.js";
import { stayAwake } from "../shared/keep_awake.js";
import { SEATS, cardButton, element, find, mention, quoted } from "../shared/dom.js";
import { follow } from "../shared/event_stream.js";
import { operate } from "./buttons.js";
import "./film.js";
import "../shared/double_taps.js";

/** @typedef {import("../shared/types.js").Seat} Seat */
/** @typedef {{id: number, game: string, over: boolean, decks: Record<Seat, string>}} Match */

/** @type {import("../shared/types.js").Game[]} */
let games = [];
/** @type {Map<string, import("../shared/types.js").Card[]>} */
const piles = new Map();

/** @param {import("../shared/types.js").Game} game */
const everything = (game) => `All ${game.title} cards`;

/** Each match may bring cards and decks that were imported since the last. @param {?Match} match */
async function deal(match) {
  games = await get("/ui/games");
  piles.clear();
  for (const game of games) {
    piles.set(everything(game), game.cards);
    for (const deck of game.decks) piles.set(deck.name, game.cards.filter((card) => card.id in deck.copies));
  }
  const game = games.find(({ name }) => name === match?.game) ?? games[0];
  for (const seat of SEATS) {
    find(`#${seat} select`).replaceChildren(...[...piles.keys()].map((pile) => element("option", {}, pile)));
    const deck = match?.decks[seat] ?? "";
    layOut(seat, piles.has(deck) ? deck : everything(game));
  }
}

/** @param {Seat} seat @param {string} pile */
function layOut(seat, pile) {
  find(`#${seat} select`).value = pile;
  const cards = piles.get(pile) ?? [];
  const buttons = cards.map((card) => cardButton(card, () => operate("tap", { seat, code: card.id }), card.effect));
  find(`#${seat} .hand`).replaceChildren(...buttons);
}

await deal(null).catch(leaveIfNotJoined);

for (const seat of SEATS) {
  const select = find(`#${seat} select`);
  select.addEventListener("change", () => (layOut(seat, select.value), select.blur()));
}

for (const game of games) {
  const examples = game.decks.filter((deck) => deck.example);
  if (examples.length < SEATS.length) continue;
  const decks = SEATS.map((seat, index) => `${seat}.deck=${quoted(examples[index].name)}`).join(" ");
  const click = async () => {
    if (isSending()) return;
    const { ignored, message } = await post([`new ${game.name} first=p1 ${decks}`]).catch(leaveIfNotJoined);
    mention(ignored ?? message ?? "");
  };
  find("#quick").append(element("button", { class: "primary", click }, `Try ${game.title} with example decks`));
}

let matchShown = 0;
follow("/ui/table/events", (/** @type {{screens: Record<string, string>, match: ?Match}} */ { screens, match }) => {
  for (const [name, picture] of Object.entries(screens)) find(`#oled-${name}`).setAttribute("src", picture);
  stayAwake();
  find("#quick").hidden = Boolean(match && !match.over);
  if (!match || match.id === matchShown) return;
  matchShown = match.id;
  deal(match).catch(() => (matchShown = 0));
});
