/** Adding or editing one card. */

import { call, get } from "./api.js";
import { element, select } from "./dom.js";
import { carefulButton, changed, findings, form, textArea, textField } from "./forms.js";
import { closeSheet, guarded, openSheet } from "./sheet.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {{cells: Record<string, string>, seen?: Record<string, string>, stored?: boolean, fixed?: boolean, tags?: number}} Opened */

export const openEditor = guarded(async (/** @type {Game} */ game, /** @type {string} */ id) => {
  const blank = { cells: { kind: Object.keys(game.columns)[0], copies: "1" } };
  const found = id && (await get(`/ui/library/${game.name}/card?id=${encodeURIComponent(id)}`));
  draw(game, id, found ? { ...found, seen: found.cells } : blank, []);
});

/** @param {Game} game @param {string} was @param {Opened} opened @param {string[]} advice */
function draw(game, was, opened, advice) {
  const { cells, stored, fixed, tags } = opened;
  const kind = select("kind", "Kind", Object.keys(game.columns).map((each) => [each, each]));
  const kinds = /** @type {HTMLSelectElement} */ (kind.querySelector("select"));
  kinds.value = cells.kind;
  kinds.addEventListener("change", () => {
    const typed = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(editor)));
    draw(game, was, { ...opened, cells: { ...cells, ...typed } }, []);
  });
  const columns = Object.entries(game.columns[cells.kind]).map(([name, usual]) => {
    const field = textField(name, name[0].toUpperCase() + name.slice(1), { value: cells[name], list: usual.length > 0 && `usual-${name}` });
    field.append(element("datalist", { id: `usual-${name}` }, ...usual.map((value) => element("option", { value }))));
    return field;
  });
  const done = () => (changed(), closeSheet());
  const save = async (/** @type {Record<string, string>} */ typed) => {
    const saved = await call("POST", "/ui/library/card", { cells: typed, was, seen: opened.seen });
    if (!saved.advice.length) return done();
    changed();
    draw(game, saved.id, { ...opened, cells: saved.cells, seen: saved.cells, stored: true }, saved.advice);
  };
  const query = new URLSearchParams({ game: game.name, id: was });
  const editor = form(
    save,
    fixed && element("p", { class: "error" }, "This card comes from a sheet named with --cards, which wins over an edit made here."),
    textField("name", "Name", { value: cells.name, required: true }),
    element("div", { class: "pair" }, kind, textField("copies", "Copies", { value: cells.copies, inputmode: "numeric" }), ...columns),
    textArea("effect", "Effect, one ability a line", "When played: draw 1 card", cells.effect),
    findings("Saved, but look at this", advice, true),
    textField("id", "Id (optional)", { value: cells.id !== cells.name && cells.id }),
    element("button", { class: "primary" }, "Save"),
    element(
      "div",
      { class: "buttons" },
      Boolean(tags) && carefulButton(`Forget its tags (${tags})`, () => call("DELETE", `/ui/tags?${query}`).then(done)),
      stored && carefulButton("Remove the card", () => call("DELETE", `/ui/library/${game.name}/card?${query}`).then(done)),
    ),
  );
  openSheet(was ? cells.name : `A new ${game.title} card`, editor);
}
