/** One stored match: its graph, a step-by-step replay, its bookmarks, and what can be done with it. */

import { call, get, post } from "../shared/api.js";
import { drawBoard, drawTold } from "../shared/board.js";
import { SEATS, element, find, toggle } from "../shared/dom.js";
import { download } from "../shared/forms.js";
import { drawGraph, drawKey } from "./life_graph.js";
import { drawListed } from "./match_summary.js";
import { drawBookmark, fitNotes } from "./bookmark.js";
import { guarded, object } from "../shared/bottom_sheet.js";

/** @typedef {import("./bookmark.js").Bookmark} Bookmark */
/** @typedef {import("../shared/types.js").Step} Step */

/**
 * A graph with a slider, and the board at the chosen step.
 * @param {string} address under which each step's view is found by its number
 * @param {{names: string[], health: string, steps: Step[]}} match
 * @param {number[]} [flagged] steps to mark on the graph
 */
export function drawViewer(address, { names, health, steps }, flagged = []) {
  const last = steps.length - 1;
  const slider = element("input", { type: "range", min: 0, max: last, "aria-label": "Step", input: () => go(slider.valueAsNumber) });
  const key = element("p", { class: "key" });
  const told = element("p", { id: "told", class: "log", "aria-live": "polite" });
  const board = element("div", { class: "board" });
  const { graph, point } = drawGraph(steps, flagged, `${health} of both players, step by step`, go);
  let fetching = false;

  /** @param {number} wanted */
  function go(wanted) {
    const index = Math.max(0, Math.min(wanted, last));
    const step = steps[index];
    slider.value = `${index}`;
    point(index);
    key.replaceChildren(...SEATS.map((seat, at) => element("span", {}, drawKey(seat), `${names[at]} `, element("b", {}, `${step.health[at]}`))));
    told.replaceChildren(element("b", {}, `Step ${index + 1} of ${last + 1}, turn ${step.turn}. `), ...drawTold(step.log));
    if (!fetching) showBoard();
  }

  // One at a time, so that dragging the slider doesn't swamp a Pi.
  const showBoard = guarded(async () => {
    fetching = true;
    try {
      while (board.dataset.step !== slider.value) {
        const index = slider.value;
        /** @type {import("../shared/types.js").View} */
        const view = await get(`${address}/${steps[Number(index)].number}`);
        const counts = SEATS.map((seat) => {
          const { name, energy, piles } = view.seats[seat];
          return element("small", {}, `${name}: ${Object.entries({ Energy: energy, ...piles }).map(([pile, count]) => `${count} ${pile}`).join(" · ")}`);
        });
        board.replaceChildren(counts[1], ...drawBoard(view, "p1"), counts[0]);
        board.dataset.step = index;
      }
    } finally {
      fetching = false;
    }
  });

  /** @param {number} by @param {string} face @param {string} label */
  const stepper = (by, face, label) => element("button", { "aria-label": label, "data-repeats": true, click: () => go(slider.valueAsNumber + by) }, face);
  const scrubber = element("div", { class: "scrubber" }, stepper(-1, "◀", "Back a step"), slider, stepper(1, "▶", "On a step"));
  return { parts: [element("section", { class: "panel", "aria-label": "Replay" }, graph, key, scrubber, told), board], graph, go };
}

/** @param {number} id @param {number} bookmark the one to start at, if it has it */
export async function showReplay(id, bookmark) {
  /** @type {{listed: import("../shared/types.js").Listed, health: string, steps: Step[], bookmarks: Bookmark[]}} */
  const { listed, health, steps, bookmarks } = await get(`/ui/history/${id}`);
  const last = steps.length - 1;
  const stepOf = (/** @type {Bookmark} */ mark) => Math.min(last, steps.filter((step) => step.number < mark.number).length);
  const { parts, graph, go } = drawViewer(`/ui/history/${id}`, { names: listed.names, health, steps }, bookmarks.map(stepOf));
  const jump = (/** @type {Bookmark} */ mark) => (go(stepOf(mark)), graph.scrollIntoView({ block: "start" }));
  find("#replay").replaceChildren(
    element("div", { class: "panel" }, ...drawListed(listed), !listed.winner && element("button", { class: "primary", click: () => resume(id) }, "Resume this match")),
    ...parts,
    ...bookmarks.map((mark) => drawBookmark(mark, steps[stepOf(mark)].turn, () => jump(mark))),
    ...drawTools(listed),
  );
  find("#replay").hidden = false;
  fitNotes();
  const wanted = bookmarks.find((mark) => mark.id === bookmark);
  if (wanted) jump(wanted);
  else go(last);
}

const resume = guarded(async (/** @type {number} */ id) => {
  const reply = await post([`resume ${id}`]);
  if (reply.ok) location.assign("/");
  else await object(reply);
});

/** @param {import("../shared/types.js").Listed} match */
function drawTools({ id, title, counted }) {
  const counts = toggle("counted", "Count it in the report", counted);
  counts.addEventListener("change", guarded(() => call("POST", `/ui/history/${id}`, { counted: counts.querySelector("input")?.checked })));
  /** @param {string} label @param {string} suffix */
  const exporter = (label, suffix) =>
    element("button", { click: () => download(`/ui/history/${id}.${suffix}`, `${title.toLowerCase()}-${id}.${suffix}`) }, label);
  return [counts, element("div", { class: "tools" }, exporter("Export notation", "match"), exporter("Export JSON", "json"))];
}
