/** Finding one of the match's cards, by a few letters or from a photo. */

import { call, get } from "../shared/api.js";
import { CAMERA, SEATS, element, fileButton } from "../shared/dom.js";
import { cardPicker } from "../shared/card_picker.js";
import { closeSheet, guarded, openSheet, openWhenFetched, sameSheet } from "../shared/bottom_sheet.js";

/** @typedef {import("../shared/types.js").Seat} Seat */

/**
 * @param {string} title
 * @param {import("../shared/types.js").View} view
 * @param {Seat} seat whose card it is likely to be
 * @param {(seat: Seat, ref: string) => unknown} picked
 * @param {(seat: Seat, ref: ?string) => unknown} photographed with no ref, the code is unknown and waits for a name
 */
async function findCard(title, view, seat, picked, photographed) {
  const read = guarded(async (/** @type {File} */ photo) => {
    openSheet("Reading the photo…");
    const same = sameSheet();
    const { ref } = await call("POST", `/ui/photo?seat=${seat}`, photo).finally(() => same() && closeSheet());
    await photographed(seat, ref);
  });
  await openWhenFetched(get("/ui/cards"), ({ cards, decks }) => {
    const picker = cardPicker(cards, (card) => picked(seat, card.ref), () => decks[seat]);
    const owners = SEATS.map((each) => element("button", { click: () => own(each) }, `${view.seats[each].name}’s`));
    /** @param {Seat} owner */
    function own(owner) {
      seat = owner;
      owners.forEach((button, index) => button.setAttribute("aria-pressed", `${SEATS[index] === seat}`));
      picker.fill();
    }
    own(seat);
    openSheet(title, element("div", { class: "pair" }, ...owners), fileButton("Scan it with a photo", CAMERA, read), ...picker.parts);
  });
}

export const openFinder = guarded(findCard);
