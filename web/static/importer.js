/** Importing a sheet: choose or paste it, look at what would change, then import. */

import { call } from "./api.js";
import { element, fileButton, select, toggle } from "./dom.js";
import { changed, findings, form, textArea, textField } from "./forms.js";
import { guarded, openSheet } from "./sheet.js";

/** @typedef {{what: string, name: string, was: string, details: string[], guessed: boolean}} Change */
/** @typedef {{blob: Blob, name: string, renames: Record<string, string>, replacing?: string}} Upload */

const MOST_SHOWN = 100;

export function openImporter() {
  // The bytes are kept, since a browser won't read a file again once its designer has saved over it.
  const chosen = guarded(async (/** @type {File} */ file) => preview({ blob: new Blob([await file.arrayBuffer()]), name: file.name, renames: {} }));
  openSheet(
    "Import a sheet",
    fileButton("Choose a CSV, TSV, xlsx or ods file", {}, chosen),
    form(
      ({ text }) => preview({ blob: new Blob([text]), name: "", renames: {} }),
      textArea("text", "Or paste the cells, with their heading row", "name\tkind\tcost\tfury"),
      element("button", { class: "primary" }, "Preview"),
    ),
  );
}

/** @param {Upload} upload @param {Record<string, string>} [options] */
function post({ blob, name, renames, replacing = "" }, options = {}) {
  return call("POST", `/ui/library/import?${new URLSearchParams({ name, replacing, renames: JSON.stringify(renames), ...options })}`, blob);
}

/** @param {Upload} upload */
async function preview(upload) {
  const answer = await post(upload);
  /** @param {string} kind */
  const rows = (kind) => {
    const lines = answer[kind].map((/** @type {{row: number, message: string}} */ each) => `Row ${each.row}: ${each.message}`);
    const more = answer[`${kind}_count`] - lines.length;
    return more ? [...lines, `…and ${more} more.`] : lines;
  };
  const remarks = [findings("Not automated; these cards still play", rows("mistakes"), true), findings("Notes", rows("notes"))];
  if (!answer.preview) {
    const again = element("button", { class: "primary", click: openImporter }, "Try again");
    return openSheet("Nothing was imported", findings("Mend these rows", rows("problems"), true), ...remarks, again);
  }
  /** @type {{sheet: string, others: string[], changes: Change[], unchanged: number, warnings: string[]}} */
  const { sheet, others, changes, unchanged, warnings } = answer.preview;
  const of = (/** @type {string} */ what) => changes.filter((change) => change.what === what);
  const groups = ["renamed", "changed", "gone", "added"].map((what) => {
    const title = `${of(what).length} ${what}${of(what).length > MOST_SHOWN ? ` (the first ${MOST_SHOWN})` : ""}`;
    return findings(title, of(what).slice(0, MOST_SHOWN).map((change) => describe(change, of("added"), upload)));
  });
  const apply = async (/** @type {Record<string, string>} */ options) => {
    await post(upload, { ...options, apply: "" });
    changed();
    openSheet("Imported", element("p", {}, "The next match has these cards. A running match keeps its own."));
  };
  const sheets = [sheet, ...others].map((name) => [name, name]);
  const target = select("", "As the sheet", [...sheets, [`Sheet ${sheets.length + 1}`, "A new one, beside these"]]);
  target.addEventListener("change", () => guarded(preview)({ ...upload, renames: {}, replacing: target.querySelector("select")?.value }));
  openSheet(
    "Import this?",
    (others.length > 0 || unchanged + changes.length > of("added").length) && target,
    findings("Look out", warnings, true),
    ...groups,
    element("small", {}, `${unchanged} unchanged.`),
    ...remarks,
    form(
      apply,
      of("gone").length > 0 && toggle("keep", "Keep the cards that are gone"),
      textField("deck", "Make a deck of it too, named (optional)", { maxlength: 40 }),
      element("button", { class: "primary" }, "Import it"),
    ),
  );
}

/**
 * A guess at a renaming can be put right here, either way.
 * @param {Change} change @param {Change[]} added @param {Upload} upload
 */
function describe({ what, name, was, details, guessed }, added, upload) {
  const line = element("div", {}, was ? `${was} → ${name}` : name, element("small", {}, details.join("; ")));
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
