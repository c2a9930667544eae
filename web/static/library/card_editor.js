/** Adding or editing one card. */

import { call, get } from "../shared/api.js";
import { artFields } from "./art_fields.js";
import { element, find, select } from "../shared/dom.js";
import { changed, findings, form, textArea, textField } from "../shared/forms.js";
import { asYouType, drawSentence } from "./readings.js";
import { askInFooter, footer, fromElsewhere, keepDraft, remark, store } from "./saving.js";
import { closeSheet, guarded, markSaved, markUnsaved, openSheet, openWhenFetched, sameSheet } from "../shared/bottom_sheet.js";

/** @typedef {import("../shared/types.js").Game} Game */
/** @typedef {Record<string, string>} Cells */
/** @typedef {{code: string, deck: string}} Tag */
/** @typedef {{id: string, cells: Cells, stored?: boolean, fixed?: boolean, picture?: string, decks?: Record<string, number>, tags: Tag[]}} Card */

const RUNS_AS = "runs as";

/** @param {Game} game @param {string} id */
const address = (game, id) => `/ui/library/${game.name}/card?id=${encodeURIComponent(id)}`;

export const openEditor = guarded(async (/** @type {Game} */ game, /** @type {string} */ id) => {
  if (id) await openWhenFetched(get(address(game, id)), (card) => editCard(game, card));
  else editCard(game, { id, cells: { kind: Object.keys(game.columns)[0], copies: "1" }, tags: [] });
});

/** @param {Game} game @param {Card} card @param {Cells} [left] what was left unsaved */
export function editCard(game, card, left) {
  /** With the fields of other kinds, so that a look at another kind loses none. */
  let cells = { ...card.cells, ...left };
  const kind = select("kind", "Kind", Object.keys(game.columns).map((each) => [each, each]));
  const always = [kind, textField("copies", "Copies", { inputmode: "numeric" })];
  const [columns, tags] = [element("div", { class: "pair" }, ...always), element("div", { class: "stack" })];
  const art = artFields(game.name, card.id, cells);
  const typed = () => /** @type {Cells} */ (Object.fromEntries(new FormData(editor)));
  const unsaved = () => art.touched() || Object.entries(typed()).some(([name, value]) => value !== (card.cells[name] ?? ""));
  const reading = element("div", { class: "reading stack", role: "status", "aria-label": "What it is read as" });
  const reread = asYouType(reading, () => read(game, typed(), card.id));
  const runsAs = element(
    "details",
    {},
    element("summary", {}, "Run other words than those printed"),
    textArea(RUNS_AS, "Runs as (never printed)", "The same meaning, in plainer words"),
  );
  let drawnKind = "";
  let seenPicture = card.picture ?? "";

  /** @param {Cells} shown */
  function fill(shown) {
    cells = { ...cells, ...shown };
    if (drawnKind !== cells.kind) {
      for (const field of [...columns.children].slice(always.length)) field.remove();
      columns.append(...Object.entries(game.columns[(drawnKind = cells.kind)]).map(column));
    }
    for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (editor.querySelectorAll("[name]"))) {
      if (field.value !== (cells[field.name] ?? "")) field.value = cells[field.name] ?? "";
    }
    runsAs.open ||= Boolean(cells[RUNS_AS]);
    reread();
  }
  kind.addEventListener("change", () => fill(typed()));

  /** @returns {Promise<boolean>} whether all is stored, with nothing for the designer to read */
  async function save() {
    let sent = typed();
    const saved = await store(address(game, ""), () => ({ cells: (sent = typed()), was: card.id, seen: card.id ? card.cells : null }));
    if (!saved) return false;
    const typedMeanwhile = Object.entries(typed()).filter(([name, value]) => value !== sent[name]);
    card = saved.card;
    fill({ ...card.cells, ...Object.fromEntries(typedMeanwhile) });
    drawStored();
    if (art.touched()) await savePicture();
    if (!same()) return false;
    remark(fromElsewhere(saved.from_elsewhere), findings("Saved, but look at this", saved.advice, true));
    unsaved() ? markUnsaved() : markSaved();
    return !saved.from_elsewhere.length && !saved.advice.length && !unsaved();
  }

  async function savePicture() {
    const another = card.picture && card.picture !== seenPicture;
    if (another && !(await askInFooter("Another picture has been chosen elsewhere", [], "Replace it"))) return;
    await art.save(card.id).finally(changed);
    seenPicture = (await get(address(game, card.id))).picture;
  }

  async function remove() {
    /** @type {Card} */
    const now = await get(address(game, card.id));
    const decks = Object.entries(now.decks ?? {}).map(([name, copies]) => `“${name}” has ${copies}, and will play and print without it.`);
    const stale = JSON.stringify(now.cells) === JSON.stringify(card.cells) ? [] : ["It has been changed elsewhere since you opened it."];
    if (!same() || !(await askInFooter(`Remove ${now.cells.name}?`, [...stale, ...(decks.length ? decks : ["No deck has it."])], "Remove it"))) return;
    await call("DELETE", address(game, now.id)).finally(changed);
    if (same()) closeSheet();
  }

  /** @param {string} deck */
  async function replaceSticker(deck) {
    if (unsaved() && !(await save())) return;
    await call("POST", "/ui/scan-job/start", { job: "bind", game: game.name, deck, card: card.id });
    if (same() && !unsaved()) closeSheet();
  }
  /** @param {Tag[]} which */
  async function forget(which) {
    const question = which.length > 1 ? `Forget these ${which.length} tags?` : `Forget ${which[0].code}?`;
    if (!(await askInFooter(question, ["A forgotten tag reads as an unknown card."], "Forget"))) return;
    await call("DELETE", `/ui/tags?${new URLSearchParams(which.map(({ code }) => ["code", code]))}`);
    card.tags = card.tags.filter(({ code }) => !which.some((each) => each.code === code));
    if (same()) drawStored(true);
  }
  /** @param {string} label @param {() => Promise<unknown>} click @param {string} [spoken] */
  const button = (label, click, spoken) => element("button", { type: "button", "aria-label": spoken, click: guarded(click) }, label);
  /** @param {string} deck */
  const tagsFor = (deck) => [
    element("div", { class: "inline" }, element("b", {}, deck || "Named in a match"), button("Replace a sticker", () => replaceSticker(deck))),
    ...card.tags
      .filter((tag) => tag.deck === deck)
      .map((tag) => element("div", { class: "inline" }, element("code", {}, tag.code), button("Forget", () => forget([tag]), `Forget ${tag.code}`))),
  ];
  /** What only a card in the library has. @param {boolean} [open] */
  function drawStored(open = false) {
    const rows = [...new Set(card.tags.map(({ deck }) => deck))].flatMap(tagsFor);
    const all = card.tags.length > 1 && button("Forget them all", () => forget(card.tags));
    const list = element("details", { class: "tags", open }, element("summary", {}, `Tags (${card.tags.length})`), ...rows, all);
    tags.replaceChildren(rows.length ? list : "", card.stored ? button("Remove the card", remove) : "");
    find("#sheet-title").textContent = card.id ? card.cells.name : `A new ${game.title} card`;
  }

  const editor = form(
    async () => (await save()) && closeSheet(),
    card.fixed && element("p", { class: "error" }, "This card comes from a sheet named with --cards, or from the host. That wins over an edit made here."),
    textField("name", "Name", { required: true }),
    columns,
    textArea("effect", "Effect, as printed", "When this card is played, draw a card."),
    reading,
    runsAs,
    art.part,
    textField("id", "Id (optional)"),
  );
  editor.id = "card";
  editor.addEventListener("input", reread);
  fill(cells);
  openSheet("", editor, tags, footer(element("button", { class: "primary", form: "card" }, "Save")));
  drawStored();
  const same = sameSheet();
  if (left) markUnsaved();
  keepDraft(() => unsaved() && { form: "card", game: game.name, stored: card, typed: { ...cells, ...typed() } });
}

/** @param {Game} game @param {Cells} cells @param {string} was */
async function read(game, cells, was) {
  const scripted = Boolean(cells[RUNS_AS].trim());
  if (!scripted && !cells.effect.trim()) return [];
  /** @type {{sentences: import("./readings.js").Sentence[], doubts: string[]}} */
  const { sentences, doubts } = await call("POST", `/ui/library/${game.name}/card/reading`, { cells, was });
  return [
    scripted && element("small", {}, "From “Runs as”, in place of the effect:"),
    element("ul", { class: "sentences" }, ...sentences.map((each) => drawSentence(each))),
    findings("", doubts, true),
  ];
}

/** @param {[string, string[]]} column its name and its usual values */
function column([name, usual]) {
  const field = textField(name, name[0].toUpperCase() + name.slice(1), { list: usual.length > 0 && `usual-${name}` });
  field.append(element("datalist", { id: `usual-${name}` }, ...usual.map((value) => element("option", { value }))));
  return field;
}
