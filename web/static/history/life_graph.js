/** Life or Belly through a match. One line is dashed, so that colour isn't needed to tell them apart. */

import { SEATS, shape } from "../shared/dom.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [320, 150, 24, 14, 132];
const MOST_TURN_MARKS = 10;

/**
 * @param {import("../shared/types.js").Step[]} steps
 * @param {number[]} flagged the steps with a bookmark
 * @param {string} label
 * @param {(step: number) => void} picked
 */
export function drawGraph(steps, flagged, label, picked) {
  const most = steps.reduce((found, step) => Math.max(found, ...step.health), 1);
  const pitch = (WIDTH - LEFT - 4) / Math.max(1, steps.length - 1);
  const x = (/** @type {number} */ step) => (LEFT + step * pitch).toFixed(1);
  const y = (/** @type {number} */ health) => BOTTOM - (health / most) * (BOTTOM - TOP);
  const levels = [...new Set([0, Math.round(most / 2), most])].flatMap((level) => [
    shape("path", { class: "grid", d: `M${LEFT} ${y(level)}H${WIDTH}` }),
    shape("text", { x: LEFT - 4, y: y(level) + 4, "text-anchor": "end" }, `${level}`),
  ]);
  const every = Math.ceil((steps.at(-1)?.turn ?? 1) / MOST_TURN_MARKS);
  let labelled = -Infinity;
  const turns = steps.flatMap(({ turn }, index) => {
    if (turn === steps[index - 1]?.turn || (turn - 1) % every || (index - labelled) * pitch < 22) return [];
    labelled = index;
    return [shape("path", { class: "grid", d: `M${x(index)} ${TOP}V${BOTTOM + 3}` }), shape("text", { x: x(index), y: HEIGHT - 3, "text-anchor": "middle" }, `T${turn}`)];
  });
  const lines = SEATS.map((seat, index) =>
    shape("path", { class: seat, d: steps.map(({ health }, step) => (step ? `H${x(step)}V` : `M${x(0)} `) + y(health[index]).toFixed(1)).join("") }),
  );
  const flags = flagged.map((step) => shape("path", { class: "flag", d: `M${x(step)} ${TOP - 2}l-5 -9h10z` }));
  const cursor = shape("path", { class: "cursor" });
  const graph = shape("svg", { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label }, ...levels, ...turns, ...lines, ...flags, cursor);
  graph.addEventListener("click", (event) => {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(/** @type {SVGSVGElement} */ (graph).getScreenCTM()?.inverse());
    picked(Math.round((point.x - LEFT) / pitch));
  });
  return { graph, point: (/** @type {number} */ step) => cursor.setAttribute("d", `M${x(step)} ${TOP}V${BOTTOM}`) };
}

/** @param {import("../shared/types.js").Seat} seat */
export const drawKey = (seat) => shape("svg", { viewBox: "0 0 24 10", "aria-hidden": "true" }, shape("path", { class: seat, d: "M0 5H24" }));
