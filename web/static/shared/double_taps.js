/** A double tap counts once, except on buttons that are meant to be tapped in a run. Those repeat when held. */

import { isSending } from "./api.js";

const DOUBLE_MS = 350;
const SAME_SPOT_PX = 24;
const HOLD_MS = 500;
const REPEAT_MS = 150;

/** @param {Event} event @param {string} selector */
const within = (event, selector) => /** @type {?HTMLElement} */ (/** @type {Element} */ (event.target).closest?.(selector));

let last = { until: -Infinity, x: 0, y: 0 };
/** By place and not by button, since the first tap may have put another button under the finger. @param {MouseEvent} event */
const isSecond = (event) => event.timeStamp < last.until && Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT_PX;

/** @type {Map<number, {button: HTMLElement, timer: number, counted: boolean}>} by finger, as two at once make no click */
const held = new Map();
/** @type {WeakSet<HTMLElement>} */
const answered = new WeakSet();

addEventListener(
  "click",
  (event) => {
    const pressed = within(event, "button, a");
    if (!event.detail || !pressed) return; // a keyboard's click, or our own
    if (answered.delete(pressed) || isSecond(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = { until: event.timeStamp + DOUBLE_MS, x: event.clientX, y: event.clientY };
    }
  },
  true,
);

addEventListener("pointerdown", (event) => {
  const button = within(event, "[data-repeats]");
  if (!button || event.button || isSecond(event)) return;
  const repeat = () => {
    if (document.querySelector("dialog[open]") !== button.closest("dialog")) return;
    finger.timer = setTimeout(repeat, REPEAT_MS);
    // Repeats that queued up behind a slow answer would run on after the finger had gone.
    if (isSending()) return;
    finger.counted = true;
    button.click();
  };
  const finger = { button, timer: setTimeout(repeat, HOLD_MS), counted: false };
  held.set(event.pointerId, finger);
});

for (const name of /** @type {const} */ (["pointerup", "pointercancel", "pointerout"])) {
  addEventListener(name, (event) => {
    const finger = held.get(event.pointerId);
    if (!finger) return;
    held.delete(event.pointerId);
    clearTimeout(finger.timer);
    if (name !== "pointerup") return;
    answered.add(finger.button);
    if (!finger.counted) finger.button.click();
  });
}
addEventListener("blur", () => held.forEach(({ timer }) => clearTimeout(timer)));
addEventListener("contextmenu", (event) => within(event, "[data-repeats]") && event.preventDefault());
