/** The playtest report: each figure as a bar, with its interval as a whisker and its sample in words. */

import { get, leaveIfNotJoined } from "./api.js";
import { element, find, shape } from "./dom.js";
import { download } from "./forms.js";
import { guarded } from "./sheet.js";

/** @typedef {import("./types.js").Estimate} Estimate */
/** @typedef {"wins" | "share" | "mean" | "figures"} Kind */
/**
 * @typedef {{name: string, version: number, versions: number, text: string, times: number,
 *   played: ?Estimate, won_playing: ?Estimate, won_paying: ?Estimate}} CardLine
 * @typedef {{matches: number, partly_scanned: number, house_rules: Record<string, number>, cards: CardLine[],
 *   charts: {title: string, kind: Kind, about: string, lines: {label: string, estimate: Estimate}[]}[]}} Report
 */

const MOST_CARDS = 40;
const ANY = "any";
/** @type {HTMLFormElement} */
const filter = find("#filter");
/** @type {HTMLInputElement} */
const search = find("#cards input");
/** @type {CardLine[]} */
let cards = [];

/** @param {string} suffix */
function address(suffix) {
  const { game, house_rules: rules = ANY, fully_scanned: fully } = Object.fromEntries(new FormData(filter));
  const query = new URLSearchParams({ ...(rules !== ANY && { house_rules: `${rules}` }), ...(fully && { fully_scanned: "" }) });
  return `/ui/report/${game}.${suffix}?${query}`;
}

/** @param {string} label @param {?Estimate} estimate @param {Kind} kind @param {number} [full] the value that fills the bar; 0 for none */
function drawLine(label, estimate, kind, full = 1) {
  if (!estimate) return null;
  const { count, of, value, low, high } = estimate;
  const isRate = kind === "wins" || kind === "share";
  const written = (/** @type {number} */ number) => (!isRate ? number.toFixed(1) : `${Math.round(number * 100)}`);
  const at = (/** @type {number} */ number) => `${(100 * number) / full}%`;
  const stroke = (/** @type {number} */ from, /** @type {number} */ to, y1 = 7, y2 = 7) => shape("line", { x1: at(from), x2: at(to), y1, y2 });
  const known = low !== null && high !== null;
  const rule = /^[BK]\d+/.exec(label)?.[0];
  const figures = [known && `${written(low)}–${written(high)}`, isRate ? `${count} of ${of}` : `${of} match${of > 1 ? "es" : ""}`].filter(Boolean).join(" · ");
  return element(
    "div",
    { class: "line" },
    rule && kind === "share" ? element("a", { href: `/rules#${rule}` }, label) : element("span", {}, label),
    element("span", {}, element("b", {}, `${written(value)}${isRate ? "%" : ""}`), element("small", {}, ` ${figures}`)),
    full > 0 && shape(
      "svg",
      { "aria-hidden": "true" },
      shape("rect", { class: "track", width: "100%", height: 14, rx: 3 }),
      shape("rect", { class: "bar", width: at(value), height: 14, rx: 3 }),
      ...(kind === "wins" ? [shape("line", { class: "even", x1: "50%", x2: "50%", y1: 0, y2: 14 })] : []),
      ...(known ? [stroke(low, high), stroke(low, low, 3, 11), stroke(high, high, 3, 11)] : []),
    ),
  );
}

function showCards() {
  const wanted = search.value.trim().toLowerCase();
  const found = cards.filter((card) => card.name.toLowerCase().includes(wanted));
  const drawn = found.slice(0, MOST_CARDS).map((card) =>
    element(
      "div",
      { class: "panel" },
      element("h3", {}, card.name + (card.versions > 1 ? `, version ${card.version} of ${card.versions}` : "")),
      element("small", { class: "text" }, card.text),
      drawLine("Played, not paid", card.played, "share") ?? element("small", {}, `Played ${card.times}×`),
      drawLine("Won when played", card.won_playing, "wins"),
      drawLine("Won when paid", card.won_paying, "wins"),
    ),
  );
  const rest = found.length - drawn.length;
  find("#cards .lines").replaceChildren(...drawn, rest ? `${rest} more: type a name, or download the CSV.` : found.length ? "" : "No such card has been played.");
}

/** @param {Record<string, number>} sets */
function offerHouseRules(sets) {
  /** @type {HTMLSelectElement} */
  const select = find("select", filter);
  const chosen = select.value in sets && select.options.length ? select.value : ANY;
  const options = Object.entries(sets).map(([value, count]) => element("option", { value }, `${value || "None"} (${count})`));
  select.replaceChildren(element("option", { value: ANY }, "Any"), ...options);
  select.value = chosen;
  find("label:has(select)").hidden = options.length < 2;
}

async function show() {
  const asked = address("json");
  /** @type {Report} */
  const report = await get(asked);
  if (asked !== address("json")) return;
  const { matches, partly_scanned: partly } = report;
  const leftOut = new FormData(filter).has("fully_scanned");
  offerHouseRules(report.house_rules);
  find("#sample").textContent = [
    matches ? `${matches} finished match${matches > 1 ? "es" : ""}.` : "No finished match fits.",
    partly && (leftOut ? `Left out as partly scanned: ${partly}.` : `Partly scanned, and so short of cards and damage: ${partly}.`),
    matches && "Whiskers and ranges are 95% intervals.",
  ].filter(Boolean).join(" ");
  find("#charts").replaceChildren(
    ...report.charts.map(({ title, kind, about, lines }) => {
      const most = Math.max(1, ...lines.map(({ estimate }) => estimate.high ?? estimate.value));
      const full = kind === "figures" ? 0 : most;
      const drawn = lines.map(({ label, estimate }) => drawLine(label, estimate, kind, full));
      return element("section", { class: "panel", "aria-label": title }, element("h2", {}, title), ...drawn, element("small", {}, about));
    }),
  );
  cards = report.cards;
  find("#cards").hidden = !cards.length;
  find("#csv").hidden = !matches;
  showCards();
}

const refresh = guarded(() => show().catch(leaveIfNotJoined));
filter.addEventListener("change", (event) => {
  if (/** @type {HTMLInputElement} */ (event.target).name === "game") find("select", filter).replaceChildren();
  refresh();
});
search.addEventListener("input", showCards);
find("#csv").addEventListener("click", () => download(address("csv"), `${new FormData(filter).get("game")}-report.csv`));
refresh();
