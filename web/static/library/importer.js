/** Importing a sheet: choose or paste it, look at what would change, then import. */

import { call } from "../shared/api.js";
import { element, fileButton, find, select, toggle } from "../shared/dom.js";
import { changed, findings, form, textArea, textField } from "../shared/forms.js";
import { guarded, markUnsaved, object, openSheet, sameSheet } from "../shared/bottom_sheet.js";
import { simulateLink } from "../simulate/edits.js";
import { asYouType, drawReadings } from "./readings.js";

/** @typedef {{what: string, name: string, was: string, details: string[], guessed: boolean, decks: string[]}} Change */
/**
 * @typedef {object} Upload
 * @property {Blob} blob
 * @property {string} name
 * @property {Record<string, string>} renames
 * @property {string} [pasted]
 * @property {string} [replacing]
 * @property {string} [encoding]
 * @property {string[]} [skip] the tabs that are left out
 */

const MOST_SHOWN = 100;

export const openImporter = () => choose("");

/** @param {string} pasted */
function choose(pasted) {
  // The bytes are kept, since a browser won't read a file again once its designer has saved over it.
  const chosen = guarded(async (/** @type {File} */ file) => preview({ blob: new Blob([await file.arrayBuffer()]), name: file.name, renames: {} }));
  const cells = textArea("text", "Or paste the cells, with their heading row", "name\tkind\tcost\tfury", pasted);
  const reading = element("div", { class: "reading stack" });
  const reread = asYouType(reading, () => readPasted(find("textarea", cells).value));
  cells.addEventListener("input", reread);
  openSheet(
    "Import a sheet",
    fileButton("Choose a CSV, TSV, xlsx or ods file, or a zip of one with its pictures", {}, chosen),
    form(
      ({ text }) => preview({ blob: new Blob([text]), name: "", renames: {}, pasted: text, encoding: "utf-8" }),
      cells,
      element("button", { class: "primary" }, "Preview"),
    ),
    reading,
  );
  if (pasted) markUnsaved();
  reread();
}

/** @param {string} text */
async function readPasted(text) {
  if (!text.trim()) return [];
  const answer = await call("POST", "/ui/library/import?read&encoding=utf-8", new Blob([text]));
  return [findings("To mend", rows(answer, "problems"), true), answer.cards > 0 && drawReadings(answer.readings, answer.cards)];
}

/** @param {any} answer @param {string} kind */
function rows(answer, kind) {
  const lines = answer[kind].map((/** @type {{row: number, message: string}} */ each) => `Row ${each.row}: ${each.message}`);
  const more = answer[`${kind}_count`] - lines.length;
  return more ? [...lines, `…and ${more} more.`] : lines;
}

/** @param {Upload} upload @param {Record<string, string>} [options] */
async function post({ blob, name, renames, replacing = "", encoding = "", skip = [] }, options = {}) {
  const query = new URLSearchParams({ name, replacing, encoding, renames: JSON.stringify(renames), ...options });
  for (const tab of skip) query.append("skip", tab);
  // Pictures take a Pi a while, and a second tap would only queue the same work again.
  const status = element("p", { role: "status" }, "Reading it…");
  const controls = [...find("#sheet-body").querySelectorAll("button:enabled, input:enabled, select:enabled")];
  for (const control of controls) control.toggleAttribute("disabled", true);
  find("#sheet-body").append(status);
  try {
    return await call("POST", `/ui/library/import?${query}`, blob);
  } finally {
    status.remove();
    for (const control of controls) control.toggleAttribute("disabled", false);
  }
}

/** @param {Upload} upload */
async function preview(upload) {
  const same = sameSheet();
  const typed = Object.fromEntries(new FormData(document.querySelector("#sheet .import")?.closest("form") ?? undefined));
  const answer = await post(upload);
  if (same()) show(upload, answer, /** @type {Record<string, string>} */ (typed));
}

/** @param {Upload} upload @param {any} answer @param {Record<string, string>} typed what the form held before */
function show(upload, answer, typed) {
  const reading = [encodingChoice(upload, answer), tabChoice(upload, answer.tabs)];
  const remarks = [findings("Worth mending; these cards still play", rows(answer, "mistakes"), true), findings("Notes", rows(answer, "notes"))];
  const readAs = answer.cards > 0 ? drawReadings(answer.readings, answer.cards) : null;
  const simulate = answer.preview?.changes.some((/** @type {Change} */ { what }) => what !== "gone") && simulateLink(upload);
  if (answer.preview) openSheet("Import this?", ...reading, readAs, ...changeList(upload, answer), simulate, ...remarks, importForm(upload, answer.preview, typed));
  else {
    const again = element("button", { class: "primary", click: () => choose(upload.pasted ?? "") }, "Try again");
    openSheet("Nothing was imported", ...reading, findings("Mend these rows", rows(answer, "problems"), true), ...remarks, readAs, again);
  }
  if (upload.pasted || typed.deck) markUnsaved();
}

/** @param {Upload} upload @param {{encoding: string, encodings: Record<string, string>, sample: string}} answer */
function encodingChoice(upload, { encoding, encodings, sample }) {
  if (upload.pasted !== undefined || !Object.keys(encodings).length) return null;
  const options = Object.entries(encodings).sort(([one], [other]) => Number(other === encoding) - Number(one === encoding));
  const choice = select("", "Its encoding; choose another if letters look wrong", encoding ? options : [["", "Not known"], ...options]);
  choice.addEventListener("change", () => guarded(preview)({ ...upload, renames: {}, encoding: choice.querySelector("select")?.value }));
  return element("div", {}, choice, sample && element("p", {}, `${sample}.`));
}

/** @param {Upload} upload @param {string[]} tabs */
function tabChoice(upload, tabs) {
  const { skip = [] } = upload;
  if (tabs.length < 2 && !skip.length) return null;
  const toggles = [...new Set([...tabs, ...skip])].map((tab) => {
    const made = toggle("", tab, !skip.includes(tab));
    const others = skip.filter((each) => each !== tab);
    const change = async () => {
      try {
        await preview({ ...upload, renames: {}, skip: skip.includes(tab) ? others : [...others, tab] });
      } finally {
        /** @type {HTMLInputElement} */ (find("input", made)).checked = !skip.includes(tab);
      }
    };
    made.addEventListener("change", guarded(change));
    return made;
  });
  return element("div", { role: "group", "aria-label": "Tabs to read" }, element("h3", {}, "Tabs to read"), ...toggles);
}

/** @param {Upload} upload @param {any} answer */
function changeList(upload, answer) {
  /** @type {{sheet: string, others: string[], changes: Change[], unchanged: number, warnings: string[]}} */
  const { sheet, others, changes, unchanged, warnings } = answer.preview;
  const of = (/** @type {string} */ what) => changes.filter((change) => change.what === what);
  const groups = ["renamed", "changed", "gone", "added"].map((what) => {
    const title = `${of(what).length} ${what}${of(what).length > MOST_SHOWN ? ` (the first ${MOST_SHOWN})` : ""}`;
    return findings(title, of(what).slice(0, MOST_SHOWN).map((change) => describe(change, of("added"), upload)));
  });
  const sheets = [sheet, ...others].map((name) => [name, name]);
  const target = select("", "As the sheet", [...sheets, [`Sheet ${sheets.length + 1}`, "A new one, beside these"]]);
  target.addEventListener("change", () => guarded(preview)({ ...upload, renames: {}, replacing: target.querySelector("select")?.value }));
  return [
    (others.length > 0 || unchanged + changes.length > of("added").length) && target,
    findings("Look out", warnings, true),
    ...groups,
    element("small", {}, `${unchanged} unchanged.`),
  ];
}

/** @param {Upload} upload @param {{changes: Change[], revision: number}} shown @param {Record<string, string>} typed */
function importForm(upload, { changes, revision }, typed) {
  /** @param {Record<string, string>} options */
  const apply = async (options) => {
    const same = sameSheet();
    const answer = await post(upload, { ...options, apply: "", seen: `${revision}` });
    if (answer.imported) changed();
    if (!same()) return;
    if (answer.imported) return openSheet("Imported", element("p", {}, "The next match has these cards. A running match keeps its own."));
    if (answer.preview?.revision !== revision) {
      show(upload, answer, options);
      return void (await object({ message: "The library has changed since this preview, so nothing was imported. Look at it again." }));
    }
    openSheet(
      "Replace the deck?",
      element("p", {}, `${answer.question}.`),
      element("button", { click: () => guarded(apply)({ ...options, agreed: answer.question }) }, "Replace the deck"),
      element("button", { class: "primary", click: () => show(upload, answer, options) }, "Keep it, and go back"),
    );
    markUnsaved();
  };
  return form(
    apply,
    changes.some((change) => change.what === "gone") && toggle("keep", "Keep the cards that are gone", "keep" in typed),
    textField("deck", "Make a deck of it too, named (optional)", { maxlength: 40, value: typed.deck }),
    element("button", { class: "primary import" }, "Import it"),
  );
}

/**
 * A guess at a renaming can be put right here, either way.
 * @param {Change} change @param {Change[]} added @param {Upload} upload
 */
function describe({ what, name, was, details, guessed, decks }, added, upload) {
  const line = element("div", {}, was ? `${was} → ${name}` : name, element("small", {}, decks.length ? `Used in ${decks.join(", ")}` : details.join("; ")));
  /** @param {string} old @param {string} now */
  const tell = (old, now) => guarded(preview)({ ...upload, renames: { ...upload.renames, [old]: now } });
  if (guessed) line.append(element("button", { click: () => tell(was, "") }, "No, these are two cards"));
  if (what === "gone" && added.length) {
    const pick = select("", "Was it renamed?", [["", "No"], ...added.slice(0, MOST_SHOWN).map((each) => [each.name, each.name])]);
    pick.addEventListener("change", () => tell(name, pick.querySelector("select")?.value ?? ""));
    line.append(pick);
  }
  return line;
}
