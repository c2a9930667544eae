/** The short form that a player may answer after a match. */

import { call, get } from "../shared/api.js";
import { closeSheet, openSheet, openWhenFetched, sameSheet } from "../shared/bottom_sheet.js";
import { element, mention } from "../shared/dom.js";
import { form } from "../shared/forms.js";

/** @typedef {{seats: {seat: string, name: string, answered: boolean}[], cards: Record<string, string[][]>}} Asked */

/** @param {string} name @param {string} legend @param {{value: string | number, label: string, checked?: boolean}[]} options @param {boolean} required */
function radios(name, legend, options, required) {
  const buttons = options.map(({ value, label, checked }) => element("label", { class: "button" }, element("input", { type: "radio", name, value, checked, required }), label));
  return element("fieldset", {}, element("legend", {}, legend), element("div", { class: "buttons" }, ...buttons));
}

/** @param {string} name @param {string} label @param {Asked["cards"]} cards */
function cardField(name, label, cards) {
  const groups = Object.entries(cards).map(
    ([title, listed]) => listed.length > 0 && element("optgroup", { label: title }, ...listed.map(([value, text]) => element("option", { value }, text))),
  );
  return element("label", {}, label, element("select", { name }, element("option", { value: "" }, "None"), ...groups));
}

/** @param {number} match @param {?string} own the seat that this phone is for, if it is for one */
export const openAnswers = (match, own) =>
  openWhenFetched(get(`/ui/answers/${match}`), (/** @type {Asked} */ { seats, cards }) => {
    /** @param {Record<string, string>} said */
    async function send(said) {
      const same = sameSheet();
      await call("POST", `/ui/answers/${match}`, { ...said, fun: Number(said.fun) || null });
      if (same()) closeSheet();
      mention("Thank you. That goes to the designer.");
    }
    const who = seats.map(({ seat, name, answered }) => ({ value: seat, label: answered ? `${name} (again)` : name, checked: seat === own }));
    openSheet(
      "How was it?",
      form(
        send,
        radios("seat", "Who is answering?", who, true),
        radios("fun", "How much fun? 5 is the most", [1, 2, 3, 4, 5].map((value) => ({ value, label: `${value}` })), false),
        cardField("strong", "A card that felt too strong", cards),
        cardField("weak", "A card that felt too weak", cards),
        element("label", {}, "A note for the designer", element("input", { name: "note", maxlength: 1000, autocomplete: "off" })),
        element("button", { class: "primary" }, "Send"),
      ),
    );
  });
