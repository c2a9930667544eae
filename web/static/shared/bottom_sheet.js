/** The bottom sheet, and the dialog that says why something wasn't done. */

import { BASE, Declined, NotJoined } from "./api.js";
import { ask, element, find } from "./dom.js";
import "./double_taps.js";

/** @type {HTMLDialogElement} */
const sheet = find("#sheet");

/** Counts the sheets shown, so that a late reply can tell whether its own is still there. */
let opened = 0;
/** Counts what the user asked to see. Only the last of it may open late. */
let wanted = 0;
let showing = false;
let marked = false;
/** @type {WeakMap<Element, string | boolean>} */
let saved = new WeakMap();

/** @returns {HTMLInputElement[]} */
const fields = () => [.../** @type {NodeListOf<HTMLInputElement>} */ (sheet.querySelectorAll("input, select, textarea"))];
/** @param {HTMLInputElement} field */
const held = (field) => (/checkbox|radio/.test(field.type) ? field.checked : field.value);
/** @param {HTMLInputElement} field */
const edited = (field) => saved.has(field) && saved.get(field) !== held(field) && !field.closest("[type=search], [type=file], [data-no-ask]");
const unsaved = () => marked || fields().some(edited);

/** For edits that no field shows, or that were made before the sheet was redrawn. */
export const markUnsaved = () => void (marked = true);

/** What the sheet now holds may be closed without a question. */
export function markSaved() {
  marked = false;
  saved = new WeakMap(fields().map((field) => [field, held(field)]));
}

/**
 * @param {string} title
 * @param {...(Node | false | null | undefined)} content
 */
export function openSheet(title, ...content) {
  find("#sheet-title").textContent = title;
  find("#sheet-body").replaceChildren(...content.flatMap((node) => node || []));
  opened++;
  wanted++;
  showing = true;
  markSaved();
  if (!sheet.open) sheet.showModal();
  catchBack();
}

/** Never asks. */
export function closeSheet() {
  opened++;
  showing = false;
  markSaved();
  sheet.close();
}

/** @returns {() => boolean} whether no sheet has been opened or closed since this call */
export function sameSheet() {
  const then = opened;
  return () => opened === then;
}

/**
 * For a sheet that must be fetched first. It is dropped if the user has gone to another meanwhile.
 * @template Fetched
 * @param {Promise<Fetched>} fetching
 * @param {(fetched: Fetched) => void} open
 */
export async function openWhenFetched(fetching, open) {
  const mine = ++wanted;
  const fetched = await fetching;
  if (mine === wanted) open(fetched);
}

/** The user's ways out: Close, Escape, Back and a tap above the sheet. */
async function dismiss() {
  if (unsaved() && !(await ask(find("#discard")))) return;
  wanted++;
  closeSheet();
}

find("#sheet-close").addEventListener("click", dismiss);
// By where the press began, as selecting text may end above the sheet.
let pressedOutside = false;
sheet.addEventListener("pointerdown", (event) => (pressedOutside = event.target === sheet && event.offsetY < 0));
sheet.addEventListener("click", (event) => pressedOutside && event.target === sheet && dismiss());
sheet.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && (event.preventDefault(), dismiss()));
// Android's Back comes this way, and can't always be cancelled.
sheet.addEventListener("close", () => {
  if (sheet.open || !showing) return;
  if (unsaved()) sheet.showModal();
  dismiss();
});
// A browser refuses a form in silence if the field at fault is folded away.
sheet.addEventListener("invalid", ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""), true);
// A field that is added later starts from what it holds when it is first reached.
sheet.addEventListener("focusin", () => fields().forEach((field) => saved.has(field) || saved.set(field, held(field))));
addEventListener("beforeunload", (event) => {
  if (!sheet.open || !unsaved()) return;
  event.preventDefault();
  event.returnValue = "unsaved"; // Chrome before 119 asks only for this
});

let address = location.href;

/**
 * Adds an entry to the browser's history for Back to take. It stays when the sheet is closed
 * another way, since taking it off is asynchronous and would cancel a link that was tapped meanwhile.
 */
function catchBack() {
  address = location.href;
  if (history.state === "over") return;
  history.scrollRestoration = "manual";
  history.replaceState("under", "");
  history.pushState("over", "");
}

addEventListener("popstate", ({ state }) => {
  if (state !== "under") return;
  /** @type {HTMLDialogElement | undefined} */
  const top = ["#join", "#discard", "#refusal", "#sheet"].map((name) => /** @type {HTMLDialogElement} */ (find(name))).find((each) => each.open);
  if (!top) return history.back();
  history.replaceState("under", "", address);
  if (top === sheet) dismiss();
  else top.close();
  if (sheet.open) catchBack();
});

let refusals = 0;

/**
 * @param {Partial<import("./types.js").Reply>} reply
 * @returns {Promise<string>} "force", the index of what to do instead, or nothing
 */
export async function object({ message, rule, can_force: canForce, instead = [] }) {
  find("#refusal-text").textContent = message ?? "";
  const link = find("#refusal-rule");
  link.hidden = !rule;
  link.textContent = `Read rule ${rule}`;
  link.setAttribute("href", `${BASE}/rules#${rule}`);
  find("#refusal-instead").replaceChildren(...instead.map(({ label }, value) => element("button", { value, class: !value && "primary" }, label)));
  find("#refusal [value='']").classList.toggle("primary", !instead.length);
  find("#refusal [value=force]").hidden = !canForce;
  catchBack();
  const mine = ++refusals;
  const answer = await ask(find("#refusal"));
  // A later refusal took the dialog over, and the answer is to that one.
  return mine === refusals ? answer : "";
}

/**
 * Wraps a handler, so that a failure is shown and declining to join is not one.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<unknown>} handler
 */
export function guarded(handler) {
  return async (/** @type {Arguments} */ ...given) => {
    try {
      await handler(...given);
    } catch (error) {
      if (error instanceof NotJoined) return;
      if (!(error instanceof Declined)) console.error(error);
      await object({ message: error instanceof Declined ? error.message : "The table didn’t answer. Is the Wi-Fi on?" });
    }
  };
}
