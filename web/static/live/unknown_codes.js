/** Names a code that was scanned in a match and isn't known. */

import { send, table } from "./actions.js";
import { call, get } from "../shared/api.js";
import { element } from "../shared/dom.js";
import { cardPicker } from "../shared/card_picker.js";
import { closeSheet, guarded, openSheet, openWhenFetched, sameSheet } from "../shared/bottom_sheet.js";

/** @typedef {{code: string, seat: import("../shared/types.js").Seat, seq: number, paid: boolean}} Unknown */

export const openInbox = guarded(() => openWhenFetched(Promise.all([get("/ui/inbox"), get("/ui/cards")]), drawInbox));

/** @param {[Unknown[], {cards: import("../shared/types.js").Card[], decks: Record<Unknown["seat"], string[]>}]} fetched */
function drawInbox([[unknown], { cards, decks }]) {
  const view = table.live?.view;
  if (!unknown || !view) return;
  const { code, seat, seq, paid } = unknown;
  const name = guarded(async (/** @type {import("../shared/types.js").Card} */ card) => {
    const { ref } = await call("POST", "/ui/tags", { code, game: view.game, card: card.id });
    close();
    // If play has gone on, the table has dealt with the card some other way.
    if (table.live?.seq === seq) await send([...(paid ? ["undo"] : []), `${seat} scan ${ref}`], { seen: seq, fromSheet: false });
  });
  const dismiss = guarded(() => call("DELETE", `/ui/inbox?code=${encodeURIComponent(code)}`).then(close));
  openSheet(
    `Which card did ${view.seats[seat].name} scan?`,
    element("small", {}, `Its code is ${code}.`),
    ...cardPicker(cards, name, () => decks[seat]).parts,
    element("button", { click: dismiss }, "It wasn’t a card"),
  );
  const same = sameSheet();
  const close = () => same() && closeSheet();
}
