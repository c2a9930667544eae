/** Building a deck, and seeing its faults and its shape. */

import { call, get } from "../shared/api.js";
import { element, find } from "../shared/dom.js";
import { changed, findings, form, textArea, textField } from "../shared/forms.js";
import { cardPicker } from "../shared/card_picker.js";
import { openPrinter } from "./print.js";
import { askInFooter, footer, fromElsewhere, keepDraft, remark, store } from "./saving.js";
import { closeSheet, guarded, markSaved, markUnsaved, openSheet, openWhenFetched, sameSheet } from "../shared/bottom_sheet.js";

/** @typedef {import("../shared/types.js").Game} Game */
/** @typedef {Record<string, number>} Copies */
/** @typedef {{name: string, origin: string, copies: Copies, names: Record<string, string>, gone: string[]}} Stored */
/** @typedef {{name: string, copies: Copies, names: Record<string, string>, text: string}} Typed */

const MOST_COPIES = 999;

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

/** A Map, since a card may be called “constructor”. @param {Copies} [copies] */
const counts = (copies = {}) => new Map(Object.entries(copies));

/** @param {Map<string, number>} from @param {Map<string, number>} to @returns {[string, number][]} */
function differences(from, to) {
  return [...new Set([...from.keys(), ...to.keys()])].flatMap((id) => {
    const by = (to.get(id) ?? 0) - (from.get(id) ?? 0);
    return by ? [/** @type {[string, number]} */ ([id, by])] : [];
  });
}

/** It is fetched afresh, as the page's list may be older than another device's edit. */
export const openDeck = guarded(async (/** @type {Game} */ game, /** @type {string} */ name) => {
  if (!name) return editDeck(game, null);
  const refresh = (/** @type {unknown} */ error) => (changed(), Promise.reject(error));
  const fetching = get(`/ui/decks/${game.name}/deck?name=${encodeURIComponent(name)}`).catch(refresh);
  await openWhenFetched(fetching, (stored) => editDeck(game, stored));
});

/** @param {Game} game @param {?Stored} stored @param {Typed} [typed] what was left unsaved */
export function editDeck(game, stored, typed) {
  const path = `/ui/decks/${game.name}`;
  const names = new Map([...Object.entries({ ...stored?.names, ...typed?.names }), ...game.cards.map(({ id, name }) => /** @type {const} */ ([id, name]))]);
  let copies = counts((typed ?? stored)?.copies);
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  const [list, verdict, listFindings] = [0, 1, 2].map(() => element("div", { class: "stack" }));
  const total = element("button", { type: "button", id: "deck-size", click: () => verdict.scrollIntoView() }, "…");
  const nameField = textField("name", "Name", { value: (typed ?? stored)?.name, required: true });
  const listField = textArea("text", "One card a line", "4 Dune Tyrant", typed?.text);
  /** @type {HTMLInputElement[]} */
  const [name, text] = [find("input", nameField), find("textarea", listField)];
  const picker = cardPicker(game.cards, (card) => change([[card.id, 1]]));
  const version = () => ({ name: name.value, copies: Object.fromEntries(copies) });
  const edited = () => name.value !== (stored?.name ?? "") || differences(counts(stored?.copies), copies).length > 0;
  const unsaved = () => edited() || Boolean(text.value.trim());

  /** @param {[string, number][]} changes */
  function change(changes) {
    for (const [id, by] of changes) copies.set(id, Math.max(0, Math.min((copies.get(id) ?? 0) + by, MOST_COPIES)));
    drawRows();
    drawCounts();
    unsaved() ? markUnsaved() : markSaved();
    check();
  }
  /** Rows stay put, and whatever grows is below them, so that a quick second tap lands on the same button. */
  function drawRows() {
    for (const [id, row] of rows) if (!copies.has(id)) row.remove(), rows.delete(id);
    for (const [id, number] of copies) {
      const button = (/** @type {number} */ by, /** @type {string} */ face) =>
        element("button", { "aria-label": `${names.get(id)}: one ${by > 0 ? "more" : "less"}`, "data-repeats": true, click: () => change([[id, by]]) }, face);
      const row = rows.get(id) ?? element("div", { class: "copies" }, element("span"), button(-1, "−"), element("b"), button(1, "+"));
      if (!rows.has(id)) list.append(row);
      rows.set(id, row);
      row.children[0].replaceChildren(names.get(id) ?? id, stored?.gone.includes(id) ? element("small", { class: "error" }, " no longer in the library") : "");
      row.children[2].textContent = `${number}`;
    }
  }
  function drawCounts() {
    for (const button of picker.parts[1].querySelectorAll("button")) {
      const count = button.querySelector(".count") ?? button.appendChild(element("span", { class: "count" }));
      const number = copies.get(button.dataset.card ?? "");
      count.textContent = number ? `× ${number}` : "";
      button.toggleAttribute("data-repeats", true);
    }
  }
  let checks = 0;
  /** A failure is said quietly, as it comes between taps and loses nothing. */
  async function check() {
    const mine = ++checks;
    /** @type {?import("../shared/types.js").Report} */
    const report = await call("POST", `${path}/check`, version()).catch(() => null);
    if (mine !== checks) return;
    total.classList.toggle("error", report?.faults.length !== 0);
    if (!report) return (total.textContent = "Not checked"), verdict.replaceChildren();
    const { size, faults, charts } = report;
    const gone = (stored?.gone ?? []).filter((id) => copies.get(id));
    const takeOut = () => change(gone.map((id) => [id, -MOST_COPIES]));
    total.textContent = `${size} card${size === 1 ? "" : "s"}, ${faults.length ? "not legal" : "legal"}`;
    verdict.replaceChildren(
      findings("Faults", faults, true) ?? "",
      gone.length ? element("button", { click: takeOut }, "Take out the cards that are gone") : "",
      ...Object.entries(charts).map(([title, bars]) => chart(title, bars)),
    );
  }

  /** A list is added whole or not at all, so that it can be mended. @returns {Promise<?string[]>} its notes, if it was */
  async function addList() {
    const sent = text.value;
    if (!sent.trim()) return [];
    const read = await call("POST", `${path}/list`, { text: sent });
    if (!same()) return null;
    // It has been typed on, or an earlier tap has added it.
    if (text.value !== sent) return addList();
    listFindings.replaceChildren(findings("Nothing was added: mend these lines", read.problems, true) ?? "", findings("Notes", read.notes) ?? "");
    if (read.problems.length) {
      paste.open = true;
      listFindings.scrollIntoView({ block: "center" });
      return null;
    }
    text.value = "";
    for (const [id, known] of Object.entries(read.names)) names.set(id, known);
    change([...counts(read.copies)]);
    return read.notes;
  }

  /** @returns {Promise<boolean>} whether all is stored, with nothing for the designer to read */
  async function save() {
    const notes = await addList();
    if (!notes) return false;
    if (stored && !edited()) return !notes.length;
    let sent = version();
    const seen = stored && { name: stored.name, origin: stored.origin, copies: stored.copies };
    const saved = await store(path, () => ({ deck: (sent = version()), seen }));
    if (!saved) return false;
    const now = (stored = /** @type {Stored} */ (saved.deck));
    const tappedMeanwhile = differences(counts(sent.copies), copies);
    if (name.value === sent.name) name.value = now.name;
    for (const [id, known] of Object.entries(now.names)) names.set(id, known);
    copies = counts(now.copies);
    change(tappedMeanwhile);
    find("#sheet-title").textContent = now.name;
    removal.hidden = false;
    remark(fromElsewhere(saved.from_elsewhere), findings("Saved, but look at this", notes));
    return !saved.from_elsewhere.length && !notes.length && !unsaved();
  }
  /** Binding, scanning and printing work on the stored deck. @param {string} label @param {() => unknown} next */
  const afterSaving = (label, next) =>
    element("button", { type: "button", click: guarded(async () => name.reportValidity() && (await save()) && next()) }, label);
  /** @param {string} job */
  async function start(job) {
    await call("POST", "/ui/scan-job/start", { job, game: game.name, deck: stored?.name });
    if (same() && !unsaved()) closeSheet();
  }
  async function remove() {
    if (!(await askInFooter(`Remove “${stored?.name}”?`, ["Its cards stay in the library, with their tags."], "Remove it"))) return;
    await call("DELETE", path, { name: stored?.name, origin: stored?.origin, copies: stored?.copies }).finally(changed);
    if (same()) closeSheet();
  }

  const paste = element(
    "details",
    { open: !stored || Boolean(typed?.text) },
    element("summary", {}, "Paste a list"),
    form(addList, listField, element("button", {}, "Add these"), listFindings),
  );
  const removal = element("button", { hidden: !stored?.origin, click: guarded(remove) }, "Remove the deck");
  const head = form(
    async () => (await save()) && closeSheet(),
    nameField,
    element(
      "div",
      { class: "tools" },
      afterSaving("Bind tags", () => start("bind")),
      afterSaving("Print it", () => openPrinter(game, name.value)),
      afterSaving("Scan the pile", () => start("list")),
    ),
  );
  head.id = "deck";
  picker.parts[0].addEventListener("input", drawCounts);
  openSheet(
    stored?.name ?? `A new ${game.title} deck`,
    head,
    paste,
    element("details", {}, element("summary", {}, "Add cards"), ...picker.parts),
    list,
    verdict,
    removal,
    footer(total, element("button", { class: "primary", form: "deck" }, "Save")),
  );
  const same = sameSheet();
  keepDraft(() => {
    const known = Object.fromEntries([...copies.keys()].map((id) => [id, names.get(id)]));
    return unsaved() && { form: "deck", game: game.name, stored, typed: { ...version(), names: known, text: text.value } };
  });
  change([]);
}
