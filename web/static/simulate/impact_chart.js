/** Each card's impact, as a bar either side of zero, and what became of its copies. */

import { element, shape } from "../shared/dom.js";
import { drawFirst, signed } from "../history/bar_charts.js";

/** @typedef {import("./types.js").CardResult} Card */

const FEW = 6;
const LEAST_REACH = 0.15;

const isKnown = (/** @type {Card} */ card) => Boolean(card.wins_with && card.wins_without);
/** How far the bars go either way. @param {Card[]} cards */
const reachOf = (cards) => Math.max(LEAST_REACH, ...cards.filter(isKnown).flatMap(({ impact }) => [-impact.low, impact.high]));

/** @param {string} label @param {Card} card @param {number} reach */
function drawImpact(label, card, reach) {
  if (!isKnown(card)) return element("small", {}, "Its impact can’t be told: it was near the top in every decided match, or in none.");
  const { value, low, high } = card.impact;
  const at = (/** @type {number} */ number) => `${50 + (50 * number) / reach}%`;
  const stroke = (/** @type {number} */ from, /** @type {number} */ to, y1 = 7, y2 = 7) => shape("line", { x1: at(from), x2: at(to), y1, y2 });
  return element(
    "div",
    { class: "line" },
    element("span", {}, label),
    element("span", {}, element("b", {}, `${signed(value, "wins")} points`), element("small", {}, ` ${signed(low, "wins")} to ${signed(high, "wins")}`)),
    shape(
      "svg",
      { "aria-hidden": "true" },
      shape("rect", { class: "track", width: "100%", height: 14, rx: 3 }),
      shape("rect", { class: "bar", x: at(Math.min(0, value)), width: `${(50 * Math.abs(value)) / reach}%`, height: 14 }),
      shape("line", { class: "even", x1: "50%", x2: "50%", y1: 0, y2: 14 }),
      stroke(low, high),
      stroke(low, low, 3, 11),
      stroke(high, high, 3, 11),
    ),
  );
}

/** @param {Card} card @param {number} reach */
function drawCard(card, reach) {
  const shares = { Played: card.played, paid: card.paid, "left in hand": card.left_in_hand };
  const uses = Object.entries(shares).flatMap(([what, share]) => (share ? `${what} ${Math.round(100 * share.value)}%` : []));
  const { table, turns_to_win: pace } = card;
  const marks = [card.outlier && "Stands out", !card.automated && "Not automated"].map((mark) => mark && element("span", {}, mark));
  return element(
    "div",
    { class: `panel impact${card.outlier ? " outlier" : ""}` },
    element("div", { class: "marks" }, element("h3", {}, card.name), ...marks),
    drawImpact(`${card.copies} in ${card.deck}`, card, reach),
    pace && element("span", {}, "Turns to win ", element("b", {}, signed(pace.value, "mean")), element("small", {}, ` ${signed(pace.low, "mean")} to ${signed(pace.high, "mean")}`)),
    element("small", {}, uses.join(" · ") || "Never in a hand"),
    table && element("small", {}, `At the table: played ${table.count}×${card.paid ? `, paid ${table.of - table.count}×` : ""}`),
  );
}

/** @param {Card[]} cards the clearest first */
export function drawCards(cards) {
  const [reach, outliers] = [reachOf(cards), cards.filter((card) => card.outlier).length];
  const verdict = outliers > 1 ? `${outliers} cards stand out` : outliers ? "One card stands out" : "No card stands out";
  const list = element("div", { class: "lines" });
  const search = element("input", { type: "search", "aria-label": "Find a card", placeholder: "Find a card or a deck", input: () => show() });
  const show = () => {
    const wanted = search.value.trim().toLowerCase();
    const found = cards.filter(({ name, deck }) => [name, deck].some((text) => text.toLowerCase().includes(wanted)));
    list.replaceChildren(...(found.length ? drawFirst(Math.max(FEW, outliers), found, (card) => drawCard(card, reach)) : ["No such card was simulated."]));
  };
  show();
  const paced = cards.some((card) => card.turns_to_win)
    ? " A deck that nearly always wins leaves no room for that, so its cards are also compared by the turns that it takes to win."
    : "";
  const about = `Impact is the deck’s win rate with a copy among the top 10 cards of its shuffle, less its win rate with none.${paced} The clearest come first.`;
  return [element("p", {}, `${verdict}, allowing for the ${cards.length} that were compared. `, element("small", {}, about)), search, list];
}

/** Those that were changed, or stand out in either run. @param {Card[]} before @param {Card[]} after */
export function drawChangedCards(before, after) {
  const pairs = before.flatMap((old) => {
    const now = after.find(({ id, deck }) => id === old.id && deck === old.deck);
    return now && (now.changed || now.outlier || old.outlier) ? [[old, now]] : [];
  });
  const reach = reachOf(pairs.flat());
  /** @param {string} when @param {Card} card */
  const side = (when, card) => drawImpact(card.outlier ? `${when}: stands out` : when, card, reach);
  const lines = drawFirst(FEW, pairs, ([old, now]) =>
    element("div", { class: "compared" }, element("h3", {}, `${old.name} `, element("small", {}, old.deck)), side("Before", old), side("After", now)),
  );
  return pairs.length ? [element("section", { class: "panel", "aria-label": "Impact" }, element("h2", {}, "Impact"), ...lines)] : [];
}
