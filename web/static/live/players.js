/** Each player's numbers, and the buttons that correct them. */

import { send, table } from "./actions.js";
import { uniqueId } from "../shared/api.js";
import { SEATS, element, find, redraw } from "../shared/dom.js";
import { openPlayer } from "./player_details.js";

/** @typedef {import("../shared/types.js").Seat} Seat */
/** @typedef {import("../shared/types.js").View} View */

const BURST_MS = 1500;
const CHANGE_MS = 2500;
let burst = { of: "", id: "", until: 0 };
/** @type {Map<HTMLElement, {value: number, from: number, timer: number}>} */
const shown = new Map();
/** @type {?number} */
let matchShown = null;

for (const seat of SEATS) {
  for (const counter of ["health", "energy"]) {
    for (const button of find(`#${seat} .${counter}`).querySelectorAll("button")) {
      button.addEventListener("click", () => nudge(seat, counter, button.dataset.change ?? ""));
    }
  }
  for (const part of document.querySelectorAll(`#${seat} button.piles, #${seat} button.piles + .lasting`)) part.addEventListener("click", () => openPlayer(seat));
}

// A number shrinks to the room between its buttons. Container units would do this, but need iOS 16.
const room = new ResizeObserver((changes) =>
  changes.forEach(({ target, contentRect }) => /** @type {HTMLElement} */ (target).style.setProperty("--room", `${contentRect.width}px`)),
);
document.querySelectorAll(".counter p").forEach((each) => room.observe(each));

// The score follows a phone that has scrolled down to the board.
new IntersectionObserver((changes) => changes.forEach(({ isIntersecting }) => (find("#score").hidden = isIntersecting || !scrollY))).observe(find("#p1 .health"));

/** @param {Seat} seat @param {string} counter @param {string} change */
function nudge(seat, counter, change) {
  const number = `${seat} ${counter === "health" ? table.live?.view?.health.toLowerCase() : counter}`;
  const now = performance.now();
  burst = { of: number, id: burst.of === number && now < burst.until ? burst.id : uniqueId(), until: now + BURST_MS };
  send([`${number} ${change}`], { burst: burst.id, repeats: true });
}

/** @param {import("../shared/types.js").Live} live @param {View} view */
export function showPlayers(live, view) {
  if (live.match !== matchShown) shown.clear();
  matchShown = live.match;
  find("#score").replaceChildren(
    ...Object.values(view.seats).map(({ name, health, energy }) =>
      element("span", {}, element("span", { class: "name" }, name), element("b", {}, `${health}`), element("small", {}, `${energy} Energy`)),
    ),
  );
  for (const seat of SEATS) {
    const player = view.seats[seat];
    const panel = find(`#${seat}`);
    const damage = view.attack?.defender === seat ? view.attack.damage : 0;
    const mark = view.winner ? (view.winner === seat ? "Wins" : "") : view.active === seat ? "Turn" : "";
    panel.classList.toggle("active", Boolean(mark));
    find(".to-move", panel).textContent = mark;
    find(".name", panel).textContent = player.name;
    find(".about", panel).textContent = player.about || (SEATS.some((each) => view.seats[each].about) ? "Own deck" : "");
    find(".warning", panel).textContent = player.warning;
    find(".health", panel).classList.toggle("at-stake", damage > 0);
    const outlook = damage ? `→ ${Math.max(0, player.health - damage)}?` : view.health;
    showCounter(find(".health", panel), `${player.name} ${view.health}`, player.health, outlook);
    showCounter(find(".energy", panel), `${player.name} Energy`, player.energy, player.items === null ? "Energy" : `of ${player.items} Energy`);
    redraw(find(".piles", panel), player.piles, () =>
      Object.entries(player.piles).map(([pile, count]) => element("span", {}, element("b", {}, `${count}`), ` ${pile} `)),
    );
    redraw(find(".lasting", panel), player.lasting, () => player.lasting.map(({ badge }) => element("span", {}, `${badge} `)));
    for (const button of panel.querySelectorAll("[data-change]")) button.toggleAttribute("disabled", Boolean(view.winner));
  }
}

/** @param {HTMLElement} counter @param {string} name @param {number} value @param {string} caption */
function showCounter(counter, name, value, caption) {
  find("b", counter).textContent = `${value}`;
  find("b", counter).style.setProperty("--digits", `${Math.max(2, `${value}`.length)}`);
  find("span", counter).textContent = caption;
  find("[data-change='-1']", counter)?.setAttribute("aria-label", `${name} minus 1`);
  find("[data-change='+1']", counter)?.setAttribute("aria-label", `${name} plus 1`);
  showChange(counter, value);
}

/** What a run of changes adds up to, until it has been still for a moment. @param {HTMLElement} counter @param {number} value */
function showChange(counter, value) {
  const before = shown.get(counter) ?? { value, from: value, timer: 0 };
  shown.set(counter, before);
  if (value === before.value) return;
  before.value = value;
  const change = value - before.from;
  find("p", counter).dataset.lately = change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "";
  clearTimeout(before.timer);
  before.timer = setTimeout(() => {
    before.from = before.value;
    find("p", counter).dataset.lately = "";
  }, CHANGE_MS);
}
