/** The sheet with a card's text and actions, which follows the table. */

import { actionButtons, followFetched, send, table } from "./actions.js";
import { get } from "../shared/api.js";
import { SEATS, element, redraw } from "../shared/dom.js";
import { openFinder } from "./card_finder.js";
import { openInbox } from "./unknown_codes.js";
import { guarded, openSheet, openWhenFetched } from "../shared/bottom_sheet.js";

/** @typedef {import("../shared/types.js").Seat} Seat */
/** @typedef {{seq: number, card: import("../shared/types.js").CardView, picture: string}} Fetched */

/** @param {Seat} seat @param {string} ref */
function isOnField(seat, ref) {
  const tiles = SEATS.flatMap((each) => table.live?.view?.seats[each].rows.flatMap((row) => row.zones.flat()) ?? []);
  return tiles.some((tile) => tile.owner === seat && tile.ref === ref);
}

/** @param {import("../shared/types.js").CardView} card */
function drawFlavour({ flavour, rarity, artist }) {
  const credit = [rarity, artist && `Art by ${artist}`].filter(Boolean).join(" · ");
  return (flavour || credit) && element("p", { class: "flavour" }, flavour && element("i", {}, flavour), credit && element("small", {}, credit));
}

export const openCard = guarded(async (/** @type {Seat} */ seat, /** @type {string} */ ref, /** @type {boolean} */ fromField) => {
  /** @returns {Promise<Fetched>} */
  const fetchCard = () => get(`/ui/card/${seat}?ref=${encodeURIComponent(ref)}`);
  await openWhenFetched(fetchCard(), (fetched) => {
    const [text, moves] = [0, 1].map(() => element("div", { class: "stack" }));
    const corrections = element("div");
    const byHand = element("details", {}, element("summary", {}, "Change it by hand"), corrections);
    const draw = () => {
      const { card } = fetched;
      const gone = fromField && !isOnField(seat, ref);
      const [plays, changes] = [false, true].map((wanted) => card.actions.filter((action) => !gone && Boolean(action.by_hand) === wanted));
      redraw(text, [card.facts, card.lines, card.changes], () => [
        element("small", {}, [card.facts, card.example && "an example card"].filter(Boolean).join(" · ")),
        ...card.lines.map((line) => element("p", {}, line)),
        card.changes.length > 0 && element("ul", { class: "changes" }, ...card.changes.map((change) => element("li", {}, change))),
        drawFlavour(card),
      ]);
      redraw(moves, [gone, plays], () => [gone && element("p", { class: "error" }, "It has left this place."), actionButtons(plays, { primary: true, seen: () => fetched.seq })]);
      redraw(corrections, changes, () => [actionButtons(changes)]);
      byHand.hidden = !changes.length;
    };
    const picture = fetched.picture ? element("img", { class: "art", src: `/ui/pictures/${fetched.picture}`, alt: "" }) : null;
    openSheet(fetched.card.name, picture, text, moves, byHand);
    followFetched(async () => (fromField && !isOnField(seat, ref) ? fetched : fetchCard()), fetched, draw);
  });
});

/** @param {?Seat} whose */
export function openHand(whose, title = "A card from hand") {
  const view = table.live?.view;
  if (!view) return;
  /** @param {Seat} seat @param {?string} ref */
  const scan = (seat, ref) => (ref ? send([`${seat} scan ${ref}`], { fromSheet: false }) : openInbox());
  openFinder(title, view, whose ?? view.attack?.defender ?? view.active, (seat, ref) => openCard(seat, ref, false), scan);
}
