/** The playtest report: its filters, its cards and its notes. */

import { get, leaveIfNotJoined } from "../shared/api.js";
import { counted, drawChart, drawFirst, drawLine, drawPairedChart } from "./bar_charts.js";
import { element, find } from "../shared/dom.js";
import { download } from "../shared/forms.js";
import { dated } from "./match_summary.js";
import { guarded } from "../shared/bottom_sheet.js";

/** @typedef {?import("../shared/types.js").Estimate} Figure */
/**
 * @typedef {{name: string, former_names: string[], version: number, versions: number, text: string, times: number, brought: number,
 *   played: Figure, won_bringing: Figure, won_playing: Figure, won_paying: Figure, damage: Figure, felt_strong: number, felt_weak: number}} CardLine
 * @typedef {{match: number, player: string, fun: ?number, strong: string, weak: string, note: string}} Opinion
 * @typedef {{name: string, facts: string, in_decks: number, paid: number, new: boolean}} Unplayed
 * @typedef {{match: number, bookmark: number, began: number, about: string, note: string}} Note
 * @typedef {{key: string, of_a_card: boolean, texts: string[], matches: number[], also_changed: string[],
 *   charts: import("./bar_charts.js").PairedChart[]}} Comparison
 * @typedef {{matches: number, partly_scanned: number, house_rules: Record<string, number>, charts: import("./bar_charts.js").Chart[],
 *   cards: CardLine[], never_played: Unplayed[], notes: Note[], changes: string[][], comparison: ?Comparison,
 *   opinions: Opinion[], nights: [uid: string, title: string, began: number][], players: string[]}} Report
 */

const ANY = " any"; // no player's name begins with a space
/** @type {HTMLFormElement} */
const filter = find("#filter");
/** @type {HTMLInputElement} */
const search = find("#search");
/** @type {Report | undefined} */
let report;

/** @param {string} suffix */
function address(suffix) {
  const query = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(filter)].filter(([, value]) => value !== ANY)));
  const game = query.get("game");
  query.delete("game");
  return `/ui/report/${game}.${suffix}?${query}`;
}

/**
 * @template Item
 * @param {string} section
 * @param {number} few
 * @param {Item[]} items
 * @param {(item: Item) => Node} draw
 */
function fill(section, few, items, draw) {
  find(`${section} .lines`).replaceChildren(...drawFirst(few, items, draw));
  find(section).hidden = !items.length;
}

/** @param {CardLine} card */
function drawCard(card) {
  const times = [card.brought && `Brought ${card.brought}×`, card.times && `Played ${card.times}×`].filter(Boolean).join(" · ");
  return element(
    "div",
    { class: "panel" },
    element("h3", {}, card.name + (card.versions > 1 ? `, version ${card.version} of ${card.versions}` : "")),
    card.former_names.length > 0 && element("small", {}, `Formerly ${card.former_names.join(", ")}`),
    element("small", { class: "text" }, card.text),
    drawLine("Played, not paid", card.played, { kind: "share" }) ?? element("small", {}, times),
    drawLine("Won with it", card.won_bringing, { kind: "wins" }),
    drawLine("Won when played", card.won_playing, { kind: "wins" }),
    drawLine("Won when paid", card.won_paying, { kind: "wins" }),
    drawLine("Damage", card.damage, { kind: "mean", per: "use", full: 0 }),
    card.felt_strong > 0 && element("p", { class: "felt" }, `Felt too strong: ${counted(card.felt_strong, "answer")}`),
    card.felt_weak > 0 && element("p", { class: "felt" }, `Felt too weak: ${counted(card.felt_weak, "answer")}`),
  );
}

/** @param {Opinion} opinion */
function drawOpinion({ match, player, fun, strong, weak, note }) {
  const said = [fun && `Fun: ${fun} of 5`, strong && `Too strong: ${strong}`, weak && `Too weak: ${weak}`].filter(Boolean).join(" · ");
  const link = element("a", { href: `/history?match=${match}` }, `${player}’s match`);
  return element("div", { class: "panel" }, note && element("p", { class: "text" }, note), element("small", {}, said), link);
}

/** @param {Unplayed} card */
function drawUnplayed(card) {
  const chances = [card.in_decks && `In a deck in ${counted(card.in_decks, "match")}`, card.paid && `Paid ${card.paid}×`].filter(Boolean).join(" · ");
  const why = chances || (card.new ? "Added since these matches" : "In no deck that was named");
  return element("div", { class: "panel" }, element("h3", {}, card.name), element("small", {}, card.facts), why);
}

/** @param {Note} note */
function drawNote({ match, bookmark, began, about, note }) {
  const link = element("a", { href: `/history?match=${match}&bookmark=${bookmark}` }, `Match of ${dated(began)}`);
  return element("div", { class: "panel" }, note && element("p", { class: "text" }, note), element("small", {}, about), link);
}

function showCards() {
  if (!report) return;
  const wanted = search.value.trim().toLowerCase();
  const fits = (/** @type {string} */ name) => name.toLowerCase().includes(wanted);
  const cards = report.cards.filter((card) => [card.name, ...card.former_names].some(fits));
  const unplayed = report.never_played.filter((card) => fits(card.name));
  fill("#cards", 40, cards, drawCard);
  fill("#unplayed", 6, unplayed, drawUnplayed);
  find("#no-card").hidden = cards.length + unplayed.length > 0;
}

/** @param {string} name @param {string} any @param {string[][]} choices value and text @param {number} least that are worth a choice */
function offer(name, any, choices, least) {
  /** @type {HTMLSelectElement} */
  const select = find(`[name=${name}]`, filter);
  const chosen = select.options.length && choices.some(([value]) => value === select.value) ? select.value : ANY;
  select.replaceChildren(...[[ANY, any], ...choices].map(([value, text]) => element("option", { value }, text)));
  select.value = chosen;
  find(`label:has([name=${name}])`).hidden = choices.length < least;
}

/** @param {Comparison} comparison @param {string} label */
function drawChange({ texts, also_changed: also }, label) {
  const sides = ["Before", "After"].map((side, at) => texts[at] && element("p", { class: "text" }, element("b", {}, `${side}: `), texts[at]));
  const others = also.length > 0 && element("p", {}, `Also different between these matches: ${also.join(", ")}.`);
  return [element("h2", {}, label), ...sides, others].flatMap((part) => part || []);
}

/** @param {Report} report */
function sample({ matches, partly_scanned: partly, comparison }) {
  const leftOut = new FormData(filter).has("fully_scanned");
  const [before, after] = comparison?.matches ?? [];
  return [
    comparison ? `${counted(before, "match")} before, and ${after} after.` : matches ? `${counted(matches, "finished match")}.` : "No finished match fits.",
    !comparison && partly && (leftOut ? `Left out as partly scanned: ${partly}.` : `Partly scanned, and so short of cards and damage: ${partly}.`),
    matches && "Whiskers and ranges are 95% intervals.",
    comparison && "Of every twenty figures that didn’t really move, one will still look clear.",
  ].filter(Boolean).join(" ");
}

/** @returns {Promise<void>} */
async function show() {
  const asked = address("json");
  /** @type {Report} */
  const got = await get(asked);
  if (asked !== address("json")) return;
  const { comparison, changes } = (report = got);
  offer("night", "Every match", got.nights.map(([uid, title, began]) => [uid, `${title}, ${dated(began)}`]), 1);
  offer("player", "Everybody", got.players.map((name) => [name, name]), 1);
  // A choice that is no longer on offer has just been dropped.
  if (asked !== address("json")) return show();
  offer("house_rules", "Any", Object.entries(got.house_rules).map(([value, count]) => [value, `${value || "None"} (${count})`]), 2);
  offer("change", "Choose a change", changes, 1);
  find("label:has([name=without_the_card])").hidden = !comparison?.of_a_card;
  find("#sample").textContent = sample(got);
  find("#change").replaceChildren(...(comparison ? drawChange(comparison, Object.fromEntries(changes)[comparison.key]) : []));
  find("#change").hidden = !comparison;
  find("#charts").replaceChildren(...(comparison ? comparison.charts.map(drawPairedChart) : got.charts.map(drawChart)));
  find("#by-card").hidden = Boolean(comparison) || !(got.cards.length + got.never_played.length);
  find("#csv").hidden = !got.matches;
  showCards();
  fill("#notes", 4, comparison ? [] : got.notes, drawNote);
  fill("#opinions", 4, comparison ? [] : got.opinions, drawOpinion);
}

const refresh = guarded(() => show().catch(leaveIfNotJoined));
filter.addEventListener("change", (event) => {
  if (/** @type {HTMLInputElement} */ (event.target).name === "game") filter.querySelectorAll("select").forEach((select) => select.replaceChildren());
  refresh();
});
// The night's page links to its own report.
for (const [name, value] of new URLSearchParams(location.search)) {
  if (name === "night") find("[name=night]", filter).append(element("option", { value }));
  if (name === "game") filter.querySelectorAll("input").forEach((each) => each.value === value && (each.checked = true));
}
search.addEventListener("input", showCards);
find("#csv").addEventListener("click", () => download(address("csv"), `${new FormData(filter).get("game")}-${report?.comparison ? "change" : "report"}.csv`));
refresh();
