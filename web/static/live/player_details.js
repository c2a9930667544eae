/** The sheet with a player's lasting effects and piles, and the corrections to them. It follows the table. */

import { actionButtons, followFetched, perform, table } from "./actions.js";
import { openHand } from "./card_details.js";
import { get } from "../shared/api.js";
import { guarded, openSheet, openWhenFetched } from "../shared/bottom_sheet.js";
import { element, redraw } from "../shared/dom.js";

/** @typedef {import("../shared/types.js").Seat} Seat */
/** @typedef {import("../shared/types.js").PlayerView} PlayerView */
/** @typedef {{seq: number, player: PlayerView}} Fetched */

/** @param {Fetched} fetched */
const drawLasting = (fetched) =>
  fetched.player.lasting.map(([{ text, lasts }, end]) =>
    element(
      "div",
      { class: "effect" },
      element("p", {}, text, element("small", {}, lasts)),
      end && element("button", { "aria-label": end.label, click: () => perform(end, fetched.seq) }, "End it"),
    ),
  );

/**
 * A hand or a deck isn't listed on the other seat's phone. On a shared one, it is folded away like any pile.
 * @param {Seat} seat
 * @param {PlayerView} player
 * @param {import("../shared/types.js").PileView} pile
 */
function drawPile(seat, { name }, { title, size, hidden, known, actions }) {
  const listed = hidden && (table.seat ?? seat) !== seat ? [] : known;
  const about = !listed.length ? "" : hidden && !table.seat ? `for ${name}’s eyes` : hidden ? "" : listed.map(({ label }) => label).join(", ");
  const another = element("button", { click: () => openHand(seat, "Which card?") }, "Name a card…");
  const buttons = actionButtons(actions);
  if (size) buttons?.append(another);
  const summary = element("summary", {}, `${title}: ${size} `, element("small", {}, about));
  return element("details", {}, summary, element("div", { class: "stack" }, actionButtons(listed), element("div", { class: "adjustments" }, buttons)));
}

export const openPlayer = guarded((/** @type {Seat} */ seat) => {
  const fetchPlayer = () => get(`/ui/player/${seat}`);
  return openWhenFetched(fetchPlayer(), (/** @type {Fetched} */ fetched) => {
    const [lasting, piles, effects] = ["stack", "piles-list", ""].map((name) => element("div", { class: name }));
    const draw = () => {
      const { player } = fetched;
      redraw(lasting, player.lasting, () => drawLasting(fetched));
      redraw(piles, player.piles, () => player.piles.map((pile) => drawPile(seat, player, pile)));
      redraw(effects, player.effects, () => [actionButtons(player.effects)]);
    };
    const more = element("details", {}, element("summary", {}, "Do an effect by hand"), effects);
    openSheet(fetched.player.name, lasting, actionButtons(fetched.player.counts), piles, more);
    followFetched(fetchPlayer, fetched, draw);
  });
});
