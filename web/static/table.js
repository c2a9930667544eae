/** The virtual table: shows the displays' pixels, and offers cards to tap on each reader. */

import { NotJoined, get, post } from "./api.js";
import { SEATS, cardButton, element, find, quoted } from "./dom.js";
import { follow } from "./follow.js";
import { operate } from "./keys.js";

/** @typedef {import("./types.js").Seat} Seat */
/** @typedef {{id: number, game: string, over: boolean, decks: Record<Seat, string>}} Match */

/** @type {import("./types.js").Game[]} */
const games = await get("/ui/games").catch((error) => {
  if (error instanceof NotJoined) location.assign("/");
  throw error;
});

/** @param {import("./types.js").Game} game */
const everything = (game) => `All ${game.title} cards`;

const piles = new Map(
  games.flatMap((game) => [
    /** @type {const} */ ([everything(game), game.cards]),
    ...game.decks.map((deck) => /** @type {const} */ ([deck.name, game.cards.filter((card) => card.id in deck.copies)])),
  ]),
);

/** @param {Seat} seat @param {string} pile */
function layOut(seat, pile) {
  find(`#${seat} select`).value = pile;
  const cards = piles.get(pile) ?? [];
  const buttons = cards.map((card) => cardButton(card, () => operate("tap", { seat, code: card.id }), card.effect));
  find(`#${seat} .hand`).replaceChildren(...buttons);
}

for (const seat of SEATS) {
  const select = find(`#${seat} select`);
  select.append(...[...piles.keys()].map((pile) => element("option", {}, pile)));
  select.addEventListener("change", () => (layOut(seat, select.value), select.blur()));
  layOut(seat, select.value);
}

for (const game of games) {
  const examples = game.decks.filter((deck) => deck.example);
  if (examples.length < SEATS.length) continue;
  const decks = SEATS.map((seat, index) => `${seat}.deck=${quoted(examples[index].name)}`).join(" ");
  const click = () => post([`new ${game.name} first=p1 ${decks}`]);
  find("#quick").append(element("button", { class: "primary", click }, `Try ${game.title} with example decks`));
}

let matchShown = 0;
follow("/ui/table/events", (/** @type {{screens: Record<string, string>, match: ?Match}} */ { screens, match }) => {
  for (const [name, picture] of Object.entries(screens)) find(`#oled-${name}`).setAttribute("src", picture);
  find("#quick").hidden = Boolean(match && !match.over);
  const game = games.find(({ name }) => name === match?.game);
  if (!match || !game || match.id === matchShown) return;
  matchShown = match.id;
  for (const seat of SEATS) layOut(seat, match.decks[seat] || everything(game));
});
