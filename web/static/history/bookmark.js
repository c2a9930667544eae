/** A bookmark in a replay, with its note in full. */

import { call } from "../shared/api.js";
import { element } from "../shared/dom.js";
import { carefulButton, form } from "../shared/forms.js";

/** @typedef {import("../shared/types.js").Bookmark & {earlier: string[]}} Bookmark */

/** @param {HTMLTextAreaElement} field */
function fit(field) {
  field.style.height = "auto";
  field.style.height = `${field.scrollHeight + 2}px`;
}

/** Also for a note that has just been put on the page, since only then has it a width. */
export const fitNotes = () => document.querySelectorAll("textarea").forEach(fit);
addEventListener("resize", fitNotes);

addEventListener("beforeunload", (event) => {
  if (![...document.querySelectorAll("textarea")].some((field) => field.value !== field.defaultValue)) return;
  event.preventDefault();
  event.returnValue = "unsaved"; // Chrome before 119 asks only for this
});

/** @param {Bookmark} mark */
function drawEarlier({ earlier, note }) {
  const others = [...new Set(earlier)].filter((each) => each && each !== note).reverse();
  return others.length ? [element("details", {}, element("summary", {}, "Earlier wordings"), ...others.map((each) => element("p", {}, each)))] : [];
}

/** @param {Bookmark} mark @param {number} turn @param {() => void} jump */
export function drawBookmark(mark, turn, jump) {
  const path = `/ui/bookmarks/${mark.id}`;
  const save = element("button", {}, "Save");
  const input = () => ((save.textContent = "Save"), fit(field));
  const field = element("textarea", { rows: 2, input }, mark.note);
  const earlier = element("div", {}, ...drawEarlier(mark));
  const submit = async () => {
    const note = field.value;
    earlier.replaceChildren(...drawEarlier(await call("POST", path, { note })));
    field.defaultValue = note;
    if (field.value === note) save.textContent = "Saved";
  };
  const remove = carefulButton("Remove", () => call("DELETE", path).then(() => drawn.remove()));
  const tools = element("div", { class: "tools" }, save, element("button", { type: "button", click: jump }, "Show the moment"), remove);
  const editor = form(submit, element("label", {}, "Note", field), tools);
  editor.className = "stack";
  const drawn = element("div", { class: "panel bookmark" }, element("h2", {}, `▼ Bookmark in turn ${turn}`), element("p", {}, mark.about), editor, earlier);
  return drawn;
}
