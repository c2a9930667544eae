/** Finding a card by name, and the sheet with its text and actions. */

import { actionButtons, send, table } from "./actions.js";
import { call, get } from "./api.js";
import { CAMERA, SEATS, element, fileButton } from "./dom.js";
import { openInbox } from "./inbox.js";
import { cardPicker } from "./picker.js";
import { closeSheet, guarded, openSheet } from "./sheet.js";

/** @typedef {import("./types.js").Seat} Seat */
/** @typedef {import("./types.js").Card} Card */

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

export const openFinder = guarded(async (/** @type {?Seat} */ whose) => {
  /** @type {{cards: Card[], decks: Record<Seat, string[]>}} */
  const { cards, decks } = await get("/ui/cards");
  const view = table.live?.view;
  if (!view) return;
  let seat = whose ?? view.attack?.defender ?? view.active;
  const picker = cardPicker(cards, (card) => openCard(seat, card.ref), () => decks[seat]);
  const owners = SEATS.map((each) => element("button", { click: () => own(each) }, `${view.seats[each].name}’s`));
  /** @param {Seat} owner */
  function own(owner) {
    seat = owner;
    owners.forEach((button, index) => button.setAttribute("aria-pressed", `${SEATS[index] === seat}`));
    picker.fill();
  }
  own(seat);
  const camera = fileButton("Scan it with a photo", CAMERA, (photo) => scanPhoto(seat, photo));
  openSheet("A card from hand", element("div", { class: "pair" }, ...owners), camera, ...picker.parts);
});

const scanPhoto = guarded(async (/** @type {Seat} */ seat, /** @type {File} */ photo) => {
  openSheet("Reading the photo…");
  const { ref } = await call("POST", `/ui/photo?seat=${seat}`, photo).finally(closeSheet);
  await (ref ? send([`${seat} scan ${ref}`]) : openInbox());
});
