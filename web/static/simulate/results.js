/** What a run found, the answer to its question first. */

import { element } from "../shared/dom.js";
import { download, downloadLink } from "../shared/forms.js";
import { counted, drawChart, drawPairedChart } from "../history/bar_charts.js";
import { drawCards, drawChangedCards } from "./impact_chart.js";
import { drawSweep } from "./sweep_chart.js";

/** @typedef {import("./types.js").Results} Results */

/** @param {string} title @param {...(Node | false | null)} content */
const part = (title, ...content) => element("section", { "aria-label": title }, element("h2", {}, title), ...content);
/** They are groups and not landmarks, as a title may come under two headings. @param {Element[]} panels */
function columns(panels) {
  for (const panel of panels) panel.setAttribute("role", "group");
  return element("div", { class: "charts" }, ...panels);
}
/** With two decks, their one pairing says nothing more. @param {{title: string, lines: unknown[]}} chart */
const worthShowing = ({ title, lines }) => title !== "Pairings" || lines.length > 1;
/** @param {number} number */
const many = (number) => number.toLocaleString("en");

/** @param {Results} results */
function drawTop({ not_automated: unread, warnings, matches, planned, bot, seed, draws, cut_off: cutOff, table_matches: atTable, notice }) {
  const names = [...new Set(unread.map((card) => card.name))].join(", ");
  const sample = [
    draws && `Drawn: ${many(draws)}.`,
    cutOff && `Cut off, as they didn’t end: ${many(cutOff)}.`,
    "Whiskers and ranges are 95% intervals.",
    atTable && `“At the table” is from ${counted(atTable, "match")} in the report with no house rule, whatever the decks.`,
  ];
  const played = `${many(matches)}${matches < planned ? ` of ${many(planned)}` : ""} ${planned === 1 ? "match" : "matches"}`;
  return element(
    "div",
    { id: "about-run", class: "stack" },
    names && element("p", { class: "banner" }, element("b", {}, "Not automated, so their figures mean little: "), `${names}.`),
    ...warnings.map((warning) => element("p", { class: "banner" }, `${warning}.`)),
    element("p", {}, element("b", {}, played), ` by the ${bot} bot, seed ${seed}. ${notice} `, element("small", {}, sample.filter(Boolean).join(" "))),
  );
}

/** @param {import("./types.js").Rerun} versus @param {import("./types.js").CardResult[]} before */
function drawVersus({ changes, charts, cards }, before) {
  const list = element("ul", { class: "changes" }, ...changes.map((change) => element("li", {}, change)));
  const [decks, ...others] = charts.filter(worthShowing).map(drawPairedChart);
  return part(
    "Before and after",
    list,
    element("small", {}, "Both runs had the same shuffles. Of every twenty figures that didn’t really move, one will still look clear."),
    columns([decks, ...drawChangedCards(before, cards), ...others]),
  );
}

/** @param {import("./types.js").Sample} sample @param {"h2" | "h3"} heading */
export function drawSample({ title, number, decks, winner, turns }, heading) {
  const result = !winner ? "no end" : decks.includes(winner) ? `${winner} wins` : "a draw";
  return [element(heading, {}, title), element("span", {}, decks.join(" against ")), element("small", {}, `Simulated match ${many(number)} · turn ${turns} · ${result}`)];
}

/** @param {Results} results @param {string} key @param {string} address */
export function drawResults(results, key, address) {
  const { game, matches, versus, sweep, charts, cards, samples } = results;
  if (!matches) return [drawTop(results)];
  const links = samples.map((sample, at) => element("a", { class: "panel", href: `/simulate?run=${key}&sample=${at}` }, ...drawSample(sample, "h3")));
  const saveCsv = () => download(`${address}/results.csv`, `${game}-simulated.csv`);
  const saveJson = () => downloadLink(new Blob([JSON.stringify(results)], { type: "application/json" }), `${game}-simulated.json`, "").click();
  const figures = part(versus || sweep ? "As it is now" : "Decks and matches", columns(charts.filter(worthShowing).map(drawChart)));
  const byCard = part("Cards", ...drawCards(cards));
  return [
    drawTop(results),
    sweep && part(sweep.title, ...drawSweep(sweep, results.charts, Boolean(versus))),
    versus && drawVersus(versus, cards),
    ...(cards.some((card) => card.outlier) ? [byCard, figures] : [figures, byCard]),
    part("Sample matches", element("div", { class: "lines" }, ...links)),
    element("div", { class: "tools" }, element("button", { click: saveCsv }, "Download as CSV"), element("button", { click: saveJson }, "Download as JSON")),
  ].flatMap((each) => each ?? []);
}
