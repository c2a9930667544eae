/** The turn's clock and the match's. They run on from the table's last word, on a clock that never jumps. */

import { duration, find } from "../shared/dom.js";

let told = { match: 0, turn: 0, runs_for: 0, at: 0 };

function tick() {
  const since = Math.min(performance.now() - told.at, told.runs_for);
  const faces = find("#clocks").querySelectorAll("b");
  [told.turn, told.match].forEach((time, index) => (faces[index].textContent = duration(time + since)));
}

/** @param {import("../shared/types.js").Live["clocks"]} clocks */
export function showClocks(clocks) {
  told = { ...clocks, at: performance.now() };
  tick();
}

setInterval(tick, 500);
