/** Each player's numbers, and the buttons that correct them. */

import { actionButtons, send, table } from "./actions.js";
import { get } from "./api.js";
import { SEATS, element, find, redraw } from "./dom.js";
import { guarded, openSheet } from "./sheet.js";

/** @typedef {import("./types.js").Seat} Seat */

// As on the buttons: the defender's − settles an open attack, and taps up to its damage don't subtract again.
const ABSORB_MS = 5000;
let countdown = { seat: "", left: 0, until: 0 };

for (const seat of SEATS) {
  for (const counter of ["health", "energy"]) {
    for (const button of find(`#${seat} .${counter}`).querySelectorAll("button")) {
      button.addEventListener("click", () => nudge(seat, counter, button.dataset.change ?? ""));
    }
  }
  find(`#${seat} .piles`).addEventListener("click", guarded(() => correct(seat)));
}

/** @param {Seat} seat @param {string} counter @param {string} change */
function nudge(seat, counter, change) {
  const { view, seq } = table.live ?? {};
  const correction = `${seat} ${counter === "health" ? view?.health.toLowerCase() : counter} ${change}`;
  const takesDamage = counter === "health" && change === "-1";
  if (takesDamage && countdown.seat === seat && countdown.left > 0 && Date.now() < countdown.until) {
    countdown = { seat, left: countdown.left - 1, until: Date.now() + ABSORB_MS };
    find(`#${seat} .health span`).textContent = "counted";
  } else if (takesDamage && view?.attack?.defender === seat && !view.question) {
    countdown = { seat, left: view.attack.damage - 1, until: Date.now() + ABSORB_MS };
    send(view.attack.damage ? ["next"] : ["next", correction], seq);
  } else {
    send([correction]);
  }
}

/** @param {Seat} seat */
async function correct(seat) {
  openSheet(`Correct ${table.live?.view?.seats[seat].name}’s numbers`, actionButtons(await get(`/ui/counts/${seat}`)));
}

/** @param {import("./types.js").View} view */
export function showPlayers(view) {
  if (table.live?.notice) countdown.left = 0;
  for (const seat of SEATS) {
    const player = view.seats[seat];
    const panel = find(`#${seat}`);
    const damage = view.attack?.defender === seat ? view.attack.damage : 0;
    panel.classList.toggle("active", !view.winner && view.active === seat);
    find(".name", panel).textContent = player.name;
    find(".about", panel).textContent = player.about || (SEATS.some((each) => view.seats[each].about) ? "Own deck" : "");
    find(".warning", panel).textContent = player.warning;
    find(".health", panel).classList.toggle("at-stake", damage > 0);
    const outlook = damage ? `→ ${Math.max(0, player.health - damage)}?` : view.health;
    showCounter(find(".health", panel), `${player.name} ${view.health}`, player.health, outlook);
    showCounter(find(".energy", panel), `${player.name} Energy`, player.energy, player.items === null ? "Energy" : `of ${player.items}`);
    redraw(find(".piles", panel), player.piles, () =>
      Object.entries(player.piles).map(([pile, count]) => element("span", {}, element("b", {}, `${count}`), ` ${pile} `)),
    );
  }
}

/** @param {HTMLElement} counter @param {string} name @param {number} value @param {string} caption */
function showCounter(counter, name, value, caption) {
  find("b", counter).textContent = `${value}`;
  find("b", counter).style.setProperty("--digits", `${Math.max(2, `${value}`.length)}`);
  find("span", counter).textContent = caption;
  find("[data-change='-1']", counter).setAttribute("aria-label", `${name} minus 1`);
  find("[data-change='+1']", counter).setAttribute("aria-label", `${name} plus 1`);
}
