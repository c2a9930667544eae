/** A stored match in a few lines. */

import { SEATS, duration, element } from "../shared/dom.js";

/** @param {number} seconds in Unix time */
export const dated = (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {import("../shared/types.js").Listed} match @param {boolean} [current] */
export function drawListed(match, current = false) {
  const winner = match.names[SEATS.findIndex((seat) => seat === match.winner)];
  const result = !match.winner ? (current ? "On the table" : "Unfinished") : winner ? `${winner} wins` : "A draw";
  const marks = [
    match.partly_scanned && "Partly scanned",
    !match.counted && "Left out of the report",
    match.bookmarks && `${match.bookmarks} bookmark${match.bookmarks > 1 ? "s" : ""}`,
    match.house_rules,
  ];
  const seats = match.names.flatMap((name, seat) => [
    element("span", {}, name, element("small", {}, match.brought[seat] && ` · ${match.brought[seat]}`)),
    element("b", {}, `${match.health[seat]}`),
  ]);
  return [
    element("h2", {}, `${match.title}: ${result}`),
    element("div", { class: "seats" }, ...seats),
    element("small", {}, [dated(match.began), `turn ${match.turns}`, duration(match.clock), match.ending && `ending: ${match.ending.toLowerCase()}`].filter(Boolean).join(" · ")),
    element("div", { class: "marks" }, ...marks.map((mark) => (mark ? element("span", {}, mark) : null))),
  ];
}
