/** Entering the night's players, and changing one. */

import { call } from "../shared/api.js";
import { guarded, openSheet } from "../shared/bottom_sheet.js";
import { element, find, select } from "../shared/dom.js";
import { carefulButton, form, textField } from "../shared/forms.js";
import { change } from "./changes.js";

/** @param {string[]} decks @param {string} [chosen] */
function deckField(decks, chosen = "") {
  const names = [...new Set([...decks, chosen])].filter(Boolean);
  const field = select("deck", "Deck", [["", "Their own"], ...names.map((name) => [name, name])]);
  find("select", field).value = chosen;
  return field;
}

/** @param {string[]} decks */
export function addingForm(decks) {
  /** @param {Record<string, string>} typed */
  async function add({ names, deck }) {
    if (!names.trim()) return;
    // Emptied at once, so that the next name can be typed while this one is on its way.
    input.value = "";
    input.focus();
    await call("POST", "/ui/night", { do: "add", names, deck }).catch((error) => {
      input.value = [names, input.value].filter(Boolean).join(", ");
      throw error;
    });
  }
  const made = form(add, textField("names", "Name", { placeholder: "Ada, Bo, Cy", enterkeyhint: "enter" }), deckField(decks), element("button", {}, "Add"));
  /** @type {HTMLInputElement} */
  const input = find("input", made);
  // A field of one line would run a pasted column of names together.
  input.addEventListener("paste", (event) => {
    event.preventDefault();
    const pasted = event.clipboardData?.getData("text") ?? "";
    input.setRangeText(pasted.replace(/\s*[\r\n]+\s*/g, ", "), input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
  });
  return made;
}

/** @param {import("./types.js").Player} player @param {string[]} decks */
export function openPlayer({ id, name, deck, dropped }, decks) {
  openSheet(
    name,
    form((typed) => change("edit", { player: id, ...typed }), textField("name", "Name", { value: name, maxlength: 40, required: true }), deckField(decks, deck), element("button", { class: "primary" }, "Save")),
    dropped ? element("button", { click: guarded(() => change("return", { player: id })) }, "Back in the night") : carefulButton("Drop out", () => change("drop", { player: id })),
  );
}
