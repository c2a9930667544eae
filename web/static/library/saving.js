/** What the deck and card editors share: questions, saving beside other devices, and surviving a reload. */

import { call } from "../shared/api.js";
import { element, find } from "../shared/dom.js";
import { changed, findings } from "../shared/forms.js";
import { sameSheet } from "../shared/bottom_sheet.js";

const DRAFT = "draft";

/** The bar that stays in sight at the foot of the sheet. @param {...(Node | false)} buttons */
export function footer(...buttons) {
  const remarks = element("div", { id: "remarks", class: "stack", "aria-live": "polite" });
  return element("div", { class: "footer stack" }, remarks, element("div", { class: "buttons" }, ...buttons));
}

/** @param {...(Node | null)} content for the footer, in place of what it said before */
export const remark = (...content) => find("#remarks").replaceChildren(...content.flatMap((node) => node || []));

/**
 * @param {string} question
 * @param {string[]} lines
 * @param {...string} answers
 * @returns {Promise<string>} one of them, or nothing for Cancel
 */
export function askInFooter(question, lines, ...answers) {
  return new Promise((done) => {
    const button = (/** @type {string} */ answer) => element("button", { type: "button", click: () => (remark(), done(answer)) }, answer || "Cancel");
    const buttons = [...answers, ""].map(button);
    const group = element("div", { class: "question stack", role: "group", "aria-label": question });
    group.append(element("h3", {}, question), findings("", lines) ?? "", element("div", { class: "buttons" }, ...buttons));
    remark(group);
    buttons[answers.length].focus({ preventScroll: true });
  });
}

/**
 * Stores an edit. Where another device or an import has changed the same thing, it asks whose to keep.
 * @param {string} path
 * @param {() => object} edit as the form has it now
 * @returns {Promise<any>} the table's reply, or null if nothing was stored or the sheet is gone
 */
export async function store(path, edit) {
  const same = sameSheet();
  remark();
  for (let answer; ; ) {
    const reply = await call("POST", path, { ...edit(), answer });
    if (!reply.conflicts) changed();
    if (!same()) return null;
    if (!reply.conflicts) return reply;
    const chosen = await askInFooter("This was changed elsewhere too", reply.conflicts, "Keep mine", "Keep theirs");
    if (!chosen) return null;
    answer = { keep: chosen === "Keep mine" ? "mine" : "theirs", conflicts: reply.conflicts };
  }
}

/** @param {string[]} lines */
export const fromElsewhere = (lines) => findings("Saved, with changes made elsewhere", lines);

/** @type {() => unknown} */
let draft = () => null;

/**
 * A phone may drop a page that is out of sight, and iOS reloads one without asking.
 * @param {() => unknown} unsaved what the open sheet would need to come back, if anything
 */
export function keepDraft(unsaved) {
  const same = sameSheet();
  draft = () => same() && unsaved();
}

/** @param {unknown} kept @returns {any} what was kept before */
function swapDraft(kept) {
  try {
    const before = sessionStorage.getItem(DRAFT);
    sessionStorage.setItem(DRAFT, JSON.stringify(kept || null));
    return JSON.parse(before ?? "null");
  } catch {
    return null; // storage is off
  }
}

/** What was unsaved when this tab last left the page. */
export const leftDraft = swapDraft(null);
// Until it has been reopened, it must outlast another reload.
draft = () => leftDraft;
addEventListener("pagehide", () => swapDraft(draft()));
document.addEventListener("visibilitychange", () => swapDraft(draft()));
