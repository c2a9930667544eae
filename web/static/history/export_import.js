/** Matches and backups as files, going out and coming in. */

import { call, get } from "../shared/api.js";
import { element, fileButton } from "../shared/dom.js";
import { download, findings } from "../shared/forms.js";
import { dated } from "./match_summary.js";
import { closeSheet, guarded, openSheet } from "../shared/bottom_sheet.js";

/** @typedef {() => Promise<void>} Refresh */
/** @typedef {{number: number, time: number, size: number, holds: string}} Replaced */

const today = () => new Date().toLocaleDateString("sv"); // which writes 2030-01-31

/** @param {string} title @param {string} path @param {File | undefined} file @param {Refresh} refresh */
async function send(title, path, file, refresh) {
  openSheet(title);
  const told = await call("POST", path, file).finally(closeSheet);
  openSheet("Done", findings("", told));
  await refresh();
}

const upload = guarded((/** @type {string} */ path, /** @type {File} */ file, /** @type {Refresh} */ refresh) => send(`Reading ${file.name}…`, path, file, refresh));

/** @param {string} label @param {string} path @param {string} name @param {string} [look] */
function downloadButton(label, path, name, look = "primary") {
  const click = async () => {
    Object.assign(button, { disabled: true, textContent: "Working…" });
    await download(path, name);
    Object.assign(button, { disabled: false, textContent: label });
  };
  const button = element("button", { class: look, click }, label);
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
      element("p", {}, "Its cards, art, decks and tags replace this table’s, which can be put back afterwards. Its matches are added. No match is removed."),
      element("button", { class: "primary", click: () => upload("/ui/restore", file, refresh) }, "Restore"),
    );
  const replaced = element("div", { class: "stack" });
  openSheet(
    "Backup and restore",
    element("p", {}, "A backup is one file with every match, card, picture, deck and tag, and the settings."),
    downloadButton("Download a backup", "/ui/backup.zip", `companion-backup-${today()}.zip`),
    fileButton("Restore a backup", { accept: ".zip" }, chosen),
    replaced,
  );
  guarded(async () => {
    /** @type {Replaced[]} */
    const found = await get("/ui/replaced");
    if (found.length) replaced.append(element("h3", {}, "What restores replaced, the newest first"), ...found.map((each) => drawReplaced(each, refresh)));
  })();
}

/** @param {Replaced} replaced @param {Refresh} refresh */
function drawReplaced({ number, time, size, holds }, refresh) {
  const path = `/ui/replaced/${number}`;
  const name = `Library ${number}`;
  const ask = () =>
    openSheet(
      `Put back library ${number}?`,
      element("p", {}, `${holds} It replaces this table’s cards, art, decks and tags, which are put aside in turn. Matches stay as they are.`),
      element("button", { class: "primary", click: guarded(() => send("Putting it back…", path, undefined, refresh)) }, "Put it back"),
    );
  return element(
    "div",
    { class: "replaced", role: "group", "aria-label": name },
    element("b", {}, `${name}, replaced ${dated(time)}`),
    element("small", {}, `${holds} Size: ${size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${Math.round(size / 1e6)} MB`}.`),
    element("div", { class: "pair" }, downloadButton("Download", `${path}.zip`, `companion-replaced-${number}.zip`, ""), element("button", { click: ask }, "Put back")),
  );
}
