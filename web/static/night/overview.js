/** What the host's page and the TV share: following the night, its clock and its standings. */

import { duration, element } from "../shared/dom.js";
import { follow } from "../shared/event_stream.js";

/** @typedef {import("./types.js").Night} Night */

/** @type {?number} on this page's own clock */
let ends = null;

function tick() {
  const left = ends === null ? 0 : ends - performance.now();
  for (const clock of document.querySelectorAll(".clock")) {
    clock.textContent = ends === null ? "" : left > 0 ? duration(left + 999) : `Time +${duration(-left)}`;
    clock.classList.toggle("error", left <= 0);
  }
}

/** @param {(overview: import("./types.js").Overview) => void} show */
export function followNight(show) {
  /** @param {import("./types.js").Overview} overview */
  const arrived = (overview) => {
    const at = overview.night?.clock_ends;
    ends = at ? performance.now() + (at - overview.now) * 1000 : null;
    show(overview);
    tick();
  };
  setInterval(tick, 500);
  follow("/ui/night/events", arrived, "/ui/night");
}

/** @param {Night} night @param {number[]} ids */
export const namesOf = (night, ids) => ids.map((id) => night.players.find((player) => player.id === id)?.name ?? "");

/** @param {import("./types.js").Pairing} pairing */
export const resultOf = ({ entered, played }) => entered ?? played;

/** @param {string[]} names @param {import("./types.js").Result} result */
export const outcome = (names, result) => (result === "draw" ? "A draw" : `${names[result === "p1" ? 0 : 1]} won`);

/** @param {Night} night @param {number[]} ids */
export const byes = (night, ids) => `${night.system === "swiss" ? "Bye" : "Sitting out"}: ${namesOf(night, ids).join(", ")}`;

/** @param {import("./types.js").Pairing} pairing */
export const place = ({ table }) => (table === null ? "On dice" : table || "Waiting for a table");

/**
 * @param {import("./types.js").Standing[]} standings
 * @param {(name: string) => Node | string} [drawName]
 */
export function drawStandings(standings, drawName = (name) => name) {
  const headings = ["#", "Player", "Pts", "W–L–D", "Opp."].map((text) => element("th", { scope: "col" }, text));
  const rows = standings.map(({ player, rank, points, wins, losses, draws, byes: idle, opponents, dropped }) => {
    const remark = [idle && (idle > 1 ? `${idle} byes` : "bye"), dropped && "dropped"].filter(Boolean).join(", ");
    const figures = [`${points}`, `${wins}–${losses}–${draws}`, `${Math.round(opponents * 100)}%`];
    const name = element("th", { scope: "row" }, drawName(player), remark && element("small", {}, ` ${remark}`));
    return element("tr", {}, element("td", {}, `${rank}`), name, ...figures.map((text) => element("td", {}, text)));
  });
  return rows.length > 0 && element("table", { class: "standings" }, element("thead", {}, element("tr", {}, ...headings)), element("tbody", {}, ...rows));
}
