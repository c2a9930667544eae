/** The library page's list of the cards that aren't automated. */

import { get } from "../shared/api.js";
import { cardButton, element, find, redraw } from "../shared/dom.js";
import { openEditor } from "./card_editor.js";

const MOST_LISTED = 200;
let surveys = 0;

/** The table reads a large library a part at a time. @param {import("../shared/types.js").Game} game */
export async function showByHand(game) {
  const [mine, place] = [++surveys, find("#automation")];
  if (place.dataset.game !== game.name) redraw(place, null, () => []);
  place.dataset.game = game.name;
  for (let more = true; more; ) {
    /** @type {{by_hand: Record<string, string[]>, waiting: number}} */
    const { by_hand, waiting } = await get(`/ui/library/${game.name}/automation`);
    if (mine !== surveys) return;
    const cards = game.cards.filter(({ id }) => Object.hasOwn(by_hand, id));
    const open = place.querySelector("details")?.open;
    redraw(place, [game.cards.length, cards, by_hand, waiting], () => {
      if (!cards.length) return [element("small", {}, waiting ? `Reading the cards: ${waiting} to go…` : "Every card is automated.")];
      const count = `${cards.length} of ${game.cards.length} cards ${cards.length > 1 ? "aren’t" : "isn’t"} fully automated`;
      const buttons = cards.slice(0, MOST_LISTED).map((card) => cardButton(card, () => openEditor(game, card.id), `By hand: ${by_hand[card.id].join(" ")}`));
      const rest = cards.length > MOST_LISTED && `…and ${cards.length - MOST_LISTED} more.`;
      return [element("details", { open }, element("summary", {}, waiting ? `${count}, with ${waiting} still to read…` : count), element("div", { class: "stack" }, ...buttons, rest))];
    });
    more = waiting > 0;
  }
}
