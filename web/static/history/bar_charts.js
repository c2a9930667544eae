/** Figures as bars, each with its interval as a whisker and its sample in words. */

import { element, shape } from "../shared/dom.js";

/** @typedef {import("../shared/types.js").Estimate} Estimate */
/**
 * @typedef {"wins" | "share" | "mean" | "figures"} Kind
 * @typedef {{kind: Kind, per?: string, full?: number}} Scale `full` is the value that fills the bar; 0 for no bar
 * @typedef {{value: number, low: ?number, high: ?number}} Difference
 * @typedef {{title: string, kind: Kind, about: string, per: string}} Heading
 * @typedef {Heading & {lines: {label: string, estimate: Estimate, table?: ?Estimate}[]}} Chart `table` stands beside a simulated figure
 * @typedef {{label: string, before: ?Estimate, after: ?Estimate, difference: ?Difference}} Pair
 * @typedef {Heading & {lines: Pair[]}} PairedChart
 */

export const isRate = (/** @type {Kind} */ kind) => kind === "wins" || kind === "share";
/** @param {number} number @param {Kind} kind */
export const written = (number, kind) => (isRate(kind) ? `${Math.round(number * 100)}` : number.toFixed(1));
/** @param {number} number @param {Kind} kind */
export const signed = (number, kind, size = written(Math.abs(number), kind)) => (Number(size) ? (number < 0 ? "−" : "+") : "") + size;
/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : thing.endsWith("ch") ? "es" : "s"}`;

/** @param {string} label @param {?Estimate} estimate @param {Scale} scale */
export function drawLine(label, estimate, { kind, per = "match", full = 1 }) {
  if (!estimate) return null;
  const { count, of, value, low, high } = estimate;
  const at = (/** @type {number} */ number) => `${(100 * number) / full}%`;
  const stroke = (/** @type {number} */ from, /** @type {number} */ to, y1 = 7, y2 = 7) => shape("line", { x1: at(Math.min(from, full)), x2: at(Math.min(to, full)), y1, y2 });
  const known = low !== null && high !== null;
  const rule = /^[BK]\d+/.exec(label)?.[0];
  const sample = isRate(kind) ? `${count} of ${of}` : `${per === "use" ? `${count} in ` : ""}${counted(of, per)}`;
  const figures = [known && `${written(low, kind)}–${written(high, kind)}`, sample].filter(Boolean).join(" · ");
  return element(
    "div",
    { class: "line" },
    rule && kind === "share" ? element("a", { href: `/rules#${rule}` }, label) : element("span", {}, label),
    element("span", {}, element("b", {}, `${written(value, kind)}${isRate(kind) ? "%" : ""}`), element("small", {}, ` ${figures}`)),
    full > 0 && shape(
      "svg",
      { "aria-hidden": "true" },
      shape("rect", { class: "track", width: "100%", height: 14, rx: 3 }),
      shape("rect", { class: "bar", width: at(value), height: 14, rx: 3 }),
      ...(kind === "wins" ? [shape("line", { class: "even", x1: "50%", x2: "50%", y1: 0, y2: 14 })] : []),
      ...(known ? [stroke(low, high), stroke(low, low, 3, 11), ...(high <= full ? [stroke(high, high, 3, 11)] : [])] : []),
    ),
  );
}

/**
 * A mean of two or three values has a huge interval, which runs off the end so as not to flatten every bar.
 * @param {Heading} chart
 * @param {(?Estimate)[]} estimates
 * @returns {Scale}
 */
function scaleOf({ kind, per }, estimates) {
  const known = estimates.flatMap((each) => each ?? []);
  const most = Math.min(Math.max(...known.map(({ high, value }) => high ?? value)), 1.5 * Math.max(...known.map(({ value }) => value)));
  return { kind, per, full: kind === "figures" ? 0 : Math.max(1, most) };
}

/**
 * The first few, and a button for the rest.
 * @template Item
 * @param {number} few
 * @param {Item[]} items
 * @param {(item: Item) => Node | null} draw
 */
export function drawFirst(few, items, draw) {
  const drawn = (/** @type {Item[]} */ some) => some.flatMap((item) => draw(item) ?? []);
  if (items.length <= few + 2) return drawn(items);
  const more = element("button", { click: () => more.replaceWith(...drawn(items.slice(few))) }, `Show all ${items.length}`);
  return [...drawn(items.slice(0, few)), more];
}

/** @param {Heading} chart @param {Node[]} lines */
const panel = ({ title, about }, lines) =>
  element("section", { class: "panel", "aria-label": title }, element("h2", {}, title), ...lines, about && element("small", {}, about));

/** @param {Chart} chart */
export function drawChart(chart) {
  const scale = scaleOf(chart, chart.lines.flatMap((line) => [line.estimate, line.table ?? null]));
  const lines = drawFirst(10, chart.lines, ({ label, estimate, table }) => {
    const line = drawLine(label, estimate, scale);
    return table ? element("div", { class: "beside" }, line, drawLine("At the table", table, scale)) : line;
  });
  return panel(chart, lines);
}

/** @param {PairedChart} chart */
export function drawPairedChart(chart) {
  const scale = scaleOf(chart, chart.lines.flatMap((line) => [line.before, line.after]));
  /** @param {string} label @param {?Estimate} estimate */
  const side = (label, estimate) => drawLine(label, estimate, scale) ?? element("div", { class: "line" }, element("span", {}, label), element("small", {}, "none"));
  const pairs = drawFirst(6, chart.lines, ({ label, before, after, difference }) =>
    element("div", { class: "compared" }, element("h3", {}, label), side("Before", before), side("After", after), difference && drawDifference(difference, chart.kind)),
  );
  return panel(chart, pairs);
}

/** @param {Difference} difference @param {Kind} kind */
export function drawDifference({ value, low, high }, kind) {
  const known = low !== null && high !== null;
  const clear = known && (low > 0 || high < 0);
  const verdict = !known ? "too few to judge" : `${clear ? `clearly ${value < 0 ? "lower" : "higher"}` : value ? "may be chance" : "no change seen"} (${signed(low, kind)} to ${signed(high, kind)})`;
  return element("p", { class: clear ? "difference clear" : "difference" }, element("b", {}, `${signed(value, kind)}${isRate(kind) ? " points" : ""}`), `: ${verdict}`);
}
