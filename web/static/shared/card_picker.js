/** A list of cards that narrows as its name is typed. */

import { cardButton, element } from "./dom.js";

/** @typedef {import("./types.js").Card} Card */

const MOST_LISTED = 60;

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * @param {Card[]} cards
 * @param {(card: Card) => void} picked
 * @param {() => string[]} [likely] the ids to list first
 */
export function cardPicker(cards, picked, likely = () => []) {
  const list = element("div", { class: "stack finder" });
  const search = element("input", { type: "search", placeholder: "Type a few letters", "aria-label": "Find a card", input: fill });
  function fill() {
    const wanted = plain(search.value.trim());
    const first = new Set(likely());
    const found = cards.filter((card) => plain(`${card.name} ${card.id}`).includes(wanted));
    found.sort((one, other) => Number(first.has(other.id)) - Number(first.has(one.id)));
    list.replaceChildren(...found.slice(0, MOST_LISTED).map((card) => cardButton(card, () => picked(card))));
    if (!found.length) list.append("No card has that name.");
    if (found.length > MOST_LISTED) list.append(`${found.length - MOST_LISTED} more: type a few letters.`);
  }
  fill();
  return { parts: [search, list], fill };
}
