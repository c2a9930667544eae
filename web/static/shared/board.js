/** The cards on the field as they lie, and the log's lines. The live table and the replay both draw these. */

import { SEATS, element } from "./dom.js";

/** @typedef {import("./types.js").Tile} Tile */
/** @typedef {{targets?: string[], tapped?: (tile: Tile) => void}} Options with nothing to tap, it is only a picture */

/**
 * The far side is mirrored, so that the front rows meet and each column lines up.
 * @param {import("./types.js").View} view
 * @param {import("./types.js").Seat} near
 * @param {Options} [options]
 */
export function drawBoard(view, near, options = {}) {
  return [...SEATS.filter((seat) => seat !== near), near].map((seat) => {
    const { name, rows } = view.seats[seat];
    const drawn = rows.filter((row) => row.zones.length).map((row) => drawRow(row, options));
    const side = element("div", { class: `side ${seat === near ? "near" : "far"}`, role: "group", "aria-label": `${name}’s field` });
    side.append(element("p", { "aria-hidden": "true" }, name), ...drawn);
    return side;
  });
}

/** @param {import("./types.js").Row} row @param {Options} options */
function drawRow(row, options) {
  const zones = row.zones.map((tiles, index) =>
    tiles.length
      ? element("div", { class: "zone" }, ...tiles.map((tile) => drawTile(tile, options)))
      : element("div", { class: "zone empty" }, `${row.label.replace(/s$/, "")} ${index + 1}`),
  );
  return element("div", { class: `row${row.numbered ? " numbered" : ""}`, role: "group", "aria-label": row.label }, ...zones);
}

/** @param {Tile} tile @param {Options} options */
function drawTile(tile, { targets = [], tapped }) {
  const isTarget = targets.includes(tile.ref);
  const badges = [...(isTarget ? ["tap to choose"] : []), ...(tile.badges ?? [])];
  const click = tapped && tile.ref ? () => tapped(tile) : null;
  const urgent = badges.includes("attacking") || badges.includes("owed");
  const marks = { rested: tile.rested, target: isTarget, urgent };
  return element(
    click ? "button" : "div",
    { class: ["tile", ...Object.entries(marks).flatMap(([mark, on]) => (on ? mark : []))].join(" "), "data-colour": tile.colour ?? "", click },
    element("span", { class: "face" }, element("span", {}, `${tile.name} `), tile.figure && element("b", {}, `${tile.figure} `)),
    element("small", {}, badges.join(" · ")),
  );
}

/** @param {import("./types.js").Told} events */
export const drawTold = (events) => events.map(([kind, text]) => element("span", { class: kind }, `${text} `));
