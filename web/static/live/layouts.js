/** How this phone shows the table: for both players, for one seat, or lying between them. */

import { table } from "./actions.js";
import { BASE } from "../shared/api.js";
import { SEATS, element } from "../shared/dom.js";
import { closeSheet } from "../shared/bottom_sheet.js";

const { body } = document;
/** @type {Record<string, string>} with the classes that layouts.css lays them out by */
const VIEWS = { both: "held", p1: "held seated seat-p1", p2: "held seated seat-p2", between: "between" };
let current = "both";

/** @param {?string} view */
function take(view) {
  if (body.classList.contains("tv") || !view || !Object.hasOwn(VIEWS, view)) return;
  current = view;
  body.className = VIEWS[view];
  table.seat = SEATS.find((seat) => seat === view) ?? null;
  // In the address, so that it outlasts a reload and can be kept on a home screen.
  history.replaceState(history.state, "", view === "both" ? `${BASE}/` : `${BASE}/?view=${view}`);
  dispatchEvent(new Event("view"));
}

take(new URLSearchParams(location.search).get("view"));

// What the far player opens is turned to face them.
addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (!target.closest("dialog")) body.classList.toggle("far", current === "between" && Boolean(target.closest("#p2")));
}, true);

/** @param {import("../shared/types.js").View} view */
export function viewButtons({ seats }) {
  const labels = ["Both seats", ...SEATS.map((seat) => `${seats[seat].name}’s seat`), "Between us"];
  const buttons = Object.keys(VIEWS).map((view, index) => {
    const click = () => (take(view), closeSheet());
    return element("button", { "aria-pressed": `${current === view}`, click }, labels[index]);
  });
  return element("div", { class: "buttons", role: "group", "aria-label": "View" }, ...buttons, element("a", { class: "button", href: `${BASE}/tv` }, "TV"));
}
