/** Building a deck, and seeing its faults and its shape. */

import { call } from "./api.js";
import { element } from "./dom.js";
import { carefulButton, changed, findings, form, textArea, textField } from "./forms.js";
import { cardPicker } from "./picker.js";
import { openPrinter } from "./print.js";
import { closeSheet, guarded, openSheet } from "./sheet.js";

/** @typedef {import("./types.js").Game} Game */

/** @param {string} title @param {Record<string, number>} bars */
function chart(title, bars) {
  const total = Object.values(bars).reduce((sum, number) => sum + number, 0) || 1;
  const most = Math.max(1, ...Object.values(bars));
  const rows = Object.entries(bars).flatMap(([label, number]) => {
    const bar = element("i");
    bar.style.width = `${(100 * number) / most}%`;
    return [element("span", {}, label), bar, element("small", {}, `${number} · ${Math.round((100 * number) / total)}%`)];
  });
  return element("div", {}, element("h3", {}, title), element("div", { class: "chart" }, ...rows));
}

/** @param {Game} game @param {Game["decks"][number]} [deck] */
export function openDeck(game, deck) {
  const path = `/ui/decks/${game.name}`;
  const names = new Map(game.cards.map((card) => [card.id, card.name]));
  const [verdict, list, charts] = [0, 1, 2].map(() => element("div", { class: "stack" }));
  let copies = { ...deck?.copies };
  let missing = deck?.missing ?? [];
  let edits = 0;

  /** Shows the copies at once, and the table's verdict when it comes. @param {string} [text] a list to add, if it can be */
  async function check(text = "") {
    const edit = ++edits;
    drawList();
    /** @type {{copies: Record<string, number>, problems: string[], report: import("./types.js").Report}} */
    const answer = await call("POST", `${path}/check`, { copies, missing, text });
    if (edit !== edits) return false;
    if (text) (copies = answer.copies), drawList();
    const { size, faults } = answer.report;
    const heading = element("h3", {}, `${size} cards${faults.length ? "" : ", legal"}`);
    verdict.replaceChildren(heading, findings("", [...answer.problems, ...faults], true) ?? "");
    const drop = guarded(() => ((missing = []), check()));
    if (missing.length) verdict.append(element("button", { click: drop }, "Take out the cards that are gone"));
    charts.replaceChildren(...Object.entries(answer.report.charts).map(([title, bars]) => chart(title, bars)));
    return !answer.problems.length;
  }
  /** @param {string} id @param {number} by */
  const add = (id, by) => {
    copies[id] = Math.max(0, (copies[id] ?? 0) + by);
    guarded(check)();
  };
  function drawList() {
    // Rows stay put, so that a quick second tap lands on the same button.
    Object.entries(copies).forEach(([id, number]) => {
      const button = (/** @type {number} */ by, /** @type {string} */ face) =>
        element("button", { "aria-label": `${names.get(id)}: one ${by > 0 ? "more" : "less"}`, "data-repeats": true, click: () => add(id, by) }, face);
      const row = rows.get(id) ?? element("div", { class: "copies" }, element("span", {}, names.get(id)), button(-1, "−"), element("b"), button(1, "+"));
      if (!rows.has(id)) list.append(row);
      rows.set(id, row);
      row.children[2].textContent = `${number}`;
    });
  }
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();

  const name = textField("name", "Name", { value: deck?.name, required: true, maxlength: 40 });
  const typedName = () => name.querySelector("input")?.value ?? "";
  const save = () => call("POST", path, { name: typedName(), was: deck && !deck.example ? deck.name : "", copies, missing }).then(changed);
  /** Binding, scanning and printing work on the stored deck, so edits are saved first. @param {() => unknown} next */
  const saved = (next) =>
    guarded(async () => {
      if (!deck || edits > 1 || typedName() !== deck.name) await save();
      await next();
    });
  /** @param {string} job */
  const start = (job) => call("POST", "/ui/desk/start", { job, game: game.name, deck: typedName() }).then(closeSheet);
  const remove = () => call("DELETE", `${path}?name=${encodeURIComponent(deck?.name ?? "")}`).then(changed).then(closeSheet);
  const paste = form(
    ({ text }) => check(text).then((added) => (added && paste.reset(), verdict.scrollIntoView({ block: "nearest" }))),
    textArea("text", "One card a line", "4 Dune Tyrant"),
    element("button", {}, "Add these"),
  );

  openSheet(
    deck?.name ?? `A new ${game.title} deck`,
    name,
    element(
      "div",
      { class: "buttons" },
      element("button", { class: "primary", click: guarded(() => save().then(closeSheet)) }, "Save"),
      element("button", { click: saved(() => start("bind")) }, "Bind tags"),
      element("button", { click: saved(() => openPrinter(game, typedName())) }, "Print it"),
      element("button", { click: saved(() => start("list")) }, "Scan the pile"),
    ),
    verdict,
    element("details", { open: !deck }, element("summary", {}, "Paste a list"), paste),
    element("details", {}, element("summary", {}, "Add cards"), ...cardPicker(game.cards, (card) => add(card.id, 1)).parts),
    charts,
    list,
    deck && !deck.example && carefulButton("Remove the deck", remove),
  );
  guarded(check)();
}
