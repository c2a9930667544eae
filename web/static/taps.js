/** A double tap counts once, except on buttons that are meant to be tapped in a run. Those repeat when held. */

const DOUBLE_MS = 350;
const SAME_SPOT_PX = 24;
const HOLD_MS = 500;
const REPEAT_MS = 150;

/** @param {Event} event */
const repeater = (event) => /** @type {?HTMLElement} */ (/** @type {Element} */ (event.target).closest?.("[data-repeats]"));

let last = { at: -Infinity, x: 0, y: 0 };
let timer = 0;
let repeated = false;

// By place and not by button, since the first tap may have put another button under the finger.
addEventListener(
  "click",
  (event) => {
    const pressed = /** @type {Element} */ (event.target).closest?.("button, a");
    if (!event.detail || !pressed) return; // a keyboard's click, or our own
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT_PX;
    if (repeated || (near && event.timeStamp - last.at < DOUBLE_MS)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (!repeater(event)) {
      last = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    }
  },
  true,
);

addEventListener("pointerdown", (event) => {
  const button = repeater(event);
  repeated = false;
  clearTimeout(timer);
  const repeat = () => {
    if (document.querySelector("dialog[open]") !== button?.closest("dialog")) return;
    repeated = true;
    button?.click();
    timer = setTimeout(repeat, REPEAT_MS);
  };
  if (button) timer = setTimeout(repeat, HOLD_MS);
});
for (const name of ["pointerup", "pointercancel", "pointerout", "blur"]) addEventListener(name, () => clearTimeout(timer));
addEventListener("contextmenu", (event) => repeater(event) && event.preventDefault());
