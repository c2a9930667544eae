/** The cards on the field. */

import { send, table } from "./actions.js";
import { openCard } from "./cards.js";
import { SEATS, element, find, redraw } from "./dom.js";

/** @param {import("./types.js").View} view @param {string[]} targets the answers to an open question */
export function showBoard(view, targets) {
  const sides = SEATS.map((seat) => ({ name: view.seats[seat].name, rows: view.seats[seat].rows }));
  redraw(find("#board"), [sides, targets], () =>
    sides.map(({ name, rows }) => {
      const drawn = rows.filter((row) => row.zones.length).map((row) => drawRow(row, targets));
      return element("div", { class: "side" }, element("h2", {}, `${name}’s field`), ...drawn);
    }),
  );
}

/** @param {import("./types.js").Row} row @param {string[]} targets */
function drawRow(row, targets) {
  const zones = row.zones.map((tiles, index) =>
    tiles.length
      ? element("div", { class: "zone" }, ...tiles.map((tile) => drawTile(tile, targets.includes(tile.ref))))
      : element("div", { class: "zone empty" }, `${row.label.replace(/s$/, "")} ${index + 1}`),
  );
  return element("div", { class: "row", role: "group", "aria-label": row.label }, ...zones);
}

/** @param {import("./types.js").Tile} tile @param {boolean} isTarget */
function drawTile(tile, isTarget) {
  const choose = () => send([`${table.live?.view?.question?.seat} choose ${tile.ref}`], table.live?.seq);
  const badges = [...(tile.rested ? ["resting"] : []), ...(tile.badges ?? [])];
  return element(
    "button",
    {
      class: `tile${tile.rested ? " rested" : ""}${isTarget ? " target" : ""}`,
      "data-colour": tile.colour ?? "",
      disabled: !tile.ref,
      click: isTarget ? choose : () => openCard(tile.owner, tile.ref),
    },
    element("span", {}, tile.name),
    tile.figure && element("b", {}, tile.figure),
    element("small", {}, badges.join(" · ")),
  );
}
