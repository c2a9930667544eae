/** Finding a card by name, and the sheet with its text and actions. */

import { actionButtons, guarded, openSheet, table } from "./actions.js";
import { get } from "./api.js";
import { SEATS, cardButton, element } from "./dom.js";

/** @typedef {import("./types.js").Seat} Seat */
/** @typedef {import("./types.js").Card} Card */

const MOST_LISTED = 60;

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const openCard = guarded(async (/** @type {Seat} */ seat, /** @type {string} */ ref) => {
  /** @type {{seq: number, card: import("./types.js").CardView}} */
  const { seq, card } = await get(`/ui/card/${seat}?ref=${encodeURIComponent(ref)}`);
  const byHand = actionButtons(card.actions.filter((action) => action.by_hand));
  openSheet(
    card.name,
    element("small", {}, [card.facts, card.example && "an example card"].filter(Boolean).join(" · ")),
    ...card.lines.map((line) => element("p", {}, line)),
    actionButtons(card.actions.filter((action) => !action.by_hand), { primary: true, seen: seq }),
    byHand && element("details", {}, element("summary", {}, "Change it by hand"), byHand),
  );
});

export const openFinder = guarded(async () => {
  /** @type {{cards: Card[], decks: Record<Seat, string[]>}} */
  const { cards, decks } = await get("/ui/cards");
  const view = table.live?.view;
  if (!view) return;
  let seat = view.attack?.defender ?? view.active;
  const list = element("div", { class: "stack finder" });
  const search = element("input", { type: "search", placeholder: "Type a few letters", "aria-label": "Find a card", input: fill });
  const owners = SEATS.map((each) => element("button", { click: () => ((seat = each), fill()) }, `${view.seats[each].name}’s`));

  function fill() {
    owners.forEach((button, index) => {
      button.classList.toggle("primary", SEATS[index] === seat);
      button.setAttribute("aria-pressed", `${SEATS[index] === seat}`);
    });
    const wanted = plain(search.value.trim());
    const inDeck = (/** @type {Card} */ card) => Number(decks[seat].includes(card.id));
    const found = cards.filter((card) => plain(`${card.name} ${card.id}`).includes(wanted));
    found.sort((one, other) => inDeck(other) - inDeck(one));
    list.replaceChildren(...found.slice(0, MOST_LISTED).map((card) => cardButton(card, () => openCard(seat, card.ref))));
    if (!found.length) list.append("No card in this match has that name.");
    if (found.length > MOST_LISTED) list.append(`${found.length - MOST_LISTED} more: type a few letters.`);
  }
  fill();
  openSheet("A card from hand", element("div", { class: "pair" }, ...owners), search, list);
});
