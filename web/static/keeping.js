/** Matches and backups as files, going out and coming in. */

import { call } from "./api.js";
import { element, fileButton } from "./dom.js";
import { download, findings } from "./forms.js";
import { closeSheet, guarded, openSheet } from "./sheet.js";

/** @typedef {() => Promise<void>} Refresh */

const today = () => new Date().toLocaleDateString("sv"); // which writes 2030-01-31

const upload = guarded(async (/** @type {string} */ path, /** @type {File} */ file, /** @type {Refresh} */ refresh) => {
  openSheet(`Reading ${file.name}…`);
  const told = await call("POST", path, file).finally(closeSheet);
  openSheet("Done", findings("", told));
  await refresh();
});

/** @param {string} label @param {string} path @param {string} name */
function downloadButton(label, path, name) {
  const click = async () => {
    Object.assign(button, { disabled: true, textContent: "Working…" });
    await download(path, name);
    Object.assign(button, { disabled: false, textContent: label });
  };
  const button = element("button", { class: "primary", click }, label);
  return button;
}

/** @param {Refresh} refresh */
export function openExchange(refresh) {
  openSheet(
    "Import and export",
    element("p", {}, "An export has each match’s cards and results. A companion that imports it never doubles a match."),
    downloadButton("Export every match", "/ui/history.zip", `matches-${today()}.zip`),
    fileButton("Import matches", { accept: ".json,.zip" }, (file) => upload("/ui/history", file, refresh)),
  );
}

/** @param {Refresh} refresh */
export function openBackup(refresh) {
  /** @param {File} file */
  const chosen = (file) =>
    openSheet(
      `Restore ${file.name}?`,
      element("p", {}, "Its cards, decks and tags replace this table’s, which are put aside. Its matches are added. No match is removed."),
      element("button", { class: "primary", click: () => upload("/ui/restore", file, refresh) }, "Restore"),
    );
  openSheet(
    "Backup and restore",
    element("p", {}, "A backup is one file with every match, card, deck and tag, and the settings."),
    downloadButton("Download a backup", "/ui/backup.zip", `companion-backup-${today()}.zip`),
    fileButton("Restore a backup", { accept: ".zip" }, chosen),
  );
}
