/** How win rates and length follow the number that was swept: a line with its interval as a band. */

import { element, shape } from "../shared/dom.js";
import { drawDifference, isRate, written } from "../history/bar_charts.js";

/** @typedef {{label: string} & Partial<import("../history/bar_charts.js").Pair>} Point */

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [300, 130, 34, 12, 20];
const CHARTED = ["Wins by Deck", "Going first", "Length", "Damage"];

/** @param {Point[]} points @param {import("../history/bar_charts.js").Kind} kind */
function drawTrend(points, kind) {
  const known = points.flatMap(({ after }, at) => (after ? [{ at, value: after.value, low: after.low ?? after.value, high: after.high ?? after.value }] : []));
  const top = isRate(kind) ? 1 : 2 * Math.ceil(Math.max(1, ...known.map(({ high }) => high)) / 2);
  const x = (/** @type {number} */ at) => LEFT + EDGE + (WIDTH - LEFT - 2 * EDGE) * (points.length > 1 ? at / (points.length - 1) : 0.5);
  const y = (/** @type {number} */ value) => 6 + (HEIGHT - FOOT - 6) * (1 - value / top);
  const along = (/** @type {"value" | "low" | "high"} */ which) => known.map((each) => `${x(each.at)},${y(each[which])}`);
  const grid = [0, top / 2, top].flatMap((value) => [
    shape("line", { class: kind === "wins" && value === 0.5 ? "even" : "grid", x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) }),
    shape("text", { x: LEFT - 4, y: y(value) + 4, "text-anchor": "end" }, isRate(kind) ? `${100 * value}%` : `${value}`),
  ]);
  const every = Math.ceil(points.length / 7);
  return shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
    ...grid,
    shape("polygon", { class: "band", points: [...along("high"), ...along("low").reverse()].join(" ") }),
    shape("polyline", { class: "trend", points: along("value").join(" ") }),
    ...known.map(({ at, value }) => shape("circle", { cx: x(at), cy: y(value), r: 3 })),
    ...points.flatMap(({ label }, at) => (at % every ? [] : shape("text", { x: x(at), y: HEIGHT - 4, "text-anchor": "middle" }, label))),
  );
}

/** @param {string} title @param {Point[]} points @param {import("../history/bar_charts.js").Kind} kind */
function drawPanel(title, points, kind) {
  const rows = points.map(({ label, after, difference }) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, label),
      element("td", {}, after ? `${written(after.value, kind)}${isRate(kind) ? "%" : ""}` : "none"),
      element("td", {}, difference && drawDifference(difference, kind)),
    ),
  );
  const head = element("tr", {}, ...["At", isRate(kind) ? "Wins" : "Mean", "Change from now"].map((text) => element("th", { scope: "col" }, text)));
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows));
  const figures = kind === "wins" ? table : element("details", {}, element("summary", {}, "The figures"), table);
  return element("div", { class: "panel sweep" }, element("h3", {}, title), drawTrend(points, kind), figures);
}

/** @param {import("./types.js").Sweep} sweep @param {import("../history/bar_charts.js").Chart[]} charts those of the first run @param {boolean} changed */
export function drawSweep({ steps }, charts, changed) {
  const panels = charts
    .filter(({ title }) => CHARTED.includes(title))
    .flatMap(({ title, kind, lines }) =>
      lines.map(({ label }) => {
        const points = steps.map((step) => ({ ...step.charts.find((chart) => chart.title === title)?.lines.find((line) => line.label === label), label: step.label }));
        return drawPanel(label, points, kind);
      }),
    );
  const cutOff = steps.flatMap((step) => (step.cut_off ? `${step.cut_off} at ${step.label}` : [])).join(", ");
  return [element("small", {}, `Every value had the same shuffles${changed ? ", and the change under “Before and after” too" : ""}.${cutOff && ` Cut off: ${cutOff}.`}`), element("div", { class: "lines" }, ...panels)];
}
