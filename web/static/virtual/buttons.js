/** The virtual table's buttons: pointer, keyboard and the ALT latch all hold the same pins down. */

import { request } from "../shared/api.js";
import { find, mention } from "../shared/dom.js";

const TAP_MS = 250;

/** @type {Promise<unknown>} */
let sent = Promise.resolve();
/** @type {?{button: string, timer: number}} a press that may yet turn out to be a tap */
let unsent = null;

/**
 * One at a time, so that a release never overtakes its press.
 * @param {"push" | "tap"} what
 * @param {object} body
 */
export function operate(what, body) {
  sendPress();
  const options = { method: "POST", body: JSON.stringify(body), keepalive: true };
  sent = sent.then(() => request(`/ui/table/${what}`, options)).catch(() => mention("The table didn’t answer."));
}

/** @param {boolean} [released] */
function sendPress(released = false) {
  if (!unsent) return;
  const { button, timer } = unsent;
  unsent = null;
  clearTimeout(timer);
  operate("push", released ? { button } : { button, down: true });
}

/** A tap goes as one request. As two, a slow answer to the first would hold the button down until it repeated. @param {string} button @param {boolean} down */
function push(button, down) {
  if (down) {
    sendPress();
    unsent = { button, timer: setTimeout(() => sendPress(), TAP_MS) };
  } else if (unsent?.button === button) sendPress(true);
  else operate("push", { button, down });
}

/** @type {Map<HTMLElement, Set<string>>} what is holding each button down */
const holders = new Map();

/** @param {HTMLElement} key @param {string} holder @param {boolean} holding */
function hold(key, holder, holding) {
  const all = holders.get(key) ?? new Set();
  holders.set(key, all);
  if (holding) all.add(holder);
  else all.delete(holder);
  const down = all.size > 0;
  if (down === key.classList.contains("down")) return;
  key.classList.toggle("down", down);
  push(key.dataset.button ?? "", down);
}

for (const key of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".key"))) {
  key.addEventListener("pointerdown", () => hold(key, "pointer", true));
  for (const name of ["pointerup", "pointerleave", "pointercancel"]) {
    key.addEventListener(name, () => hold(key, "pointer", false));
  }
  key.addEventListener("contextmenu", (event) => event.preventDefault());
  // Enter, Space and screen readers click without a pointer.
  key.addEventListener("click", (event) => !event.detail && [true, false].forEach((down) => hold(key, "click", down)));
}

/** @param {KeyboardEvent} event */
function typed(event) {
  const key = /^[a-z]$/i.test(event.key) && find(`[data-key="${event.key.toUpperCase()}"]`);
  const elsewhere = event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement;
  if (key && (event.type === "keyup" || !(elsewhere || find("#join").hasAttribute("open")))) {
    hold(key, "keyboard", event.type === "keydown");
  }
}
addEventListener("keydown", typed);
addEventListener("keyup", typed);

/** @type {HTMLInputElement} */
const latch = find("#latch");
latch.addEventListener("change", () => hold(find("[data-button=alt]"), "latch", latch.checked));

// A key that is let go in another window would otherwise stay down for ever.
for (const name of ["blur", "pagehide"]) {
  addEventListener(name, () => {
    latch.checked = false;
    for (const [key, all] of holders) for (const holder of [...all]) hold(key, holder, false);
  });
}
