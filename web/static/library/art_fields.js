/** The card editor's fields for its picture, flavour text, rarity and artist. */

import { call, get } from "../shared/api.js";
import { element, fileButton } from "../shared/dom.js";
import { textField } from "../shared/forms.js";
import { guarded, markUnsaved } from "../shared/bottom_sheet.js";

const RARITIES = ["Common", "Uncommon", "Rare", "Epic", "Legendary"];

/** @param {string} digest */
const address = (digest) => `/ui/pictures/${digest}`;

/** The page may show only data: addresses, and a photo is too large for one. @param {File} file @returns {Promise<string>} */
async function preview(file) {
  try {
    const photo = await createImageBitmap(file);
    const canvas = element("canvas", { width: 700, height: Math.ceil((700 * photo.height) / photo.width) });
    canvas.getContext("2d")?.drawImage(photo, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL();
  } catch {
    return ""; // the table says what is wrong with it, on saving
  }
}

/**
 * Nothing is stored until `save`.
 * @param {string} game
 * @param {string} id empty for a new card
 * @param {Record<string, string>} cells
 */
export function artFields(game, id, cells) {
  let stored = { from_sheet: "", chosen: "" };
  /** @type {?{file: File, shown: string}} */
  let picked = null;
  /** @type {string[]} the digests to take off the card, the upper one first */
  let removed = [];
  const named = element("input", { type: "hidden", name: "art", value: cells.art ?? "" });
  const chooser = element("div", { class: "stack" });
  /** @param {string} card */
  const path = (card) => `/ui/library/${game}/art?id=${encodeURIComponent(card)}`;
  const left = () => [stored.chosen, stored.from_sheet].filter(Boolean).slice(removed.length);

  /** @param {File} file */
  async function pick(file) {
    const now = (picked = { file, shown: "" });
    markUnsaved();
    now.shown = await preview(file);
    draw();
  }
  function remove() {
    if (picked) picked = null;
    else removed.push(left()[0]);
    if (stored.from_sheet && !left().length) named.value = "";
    markUnsaved();
    draw();
  }
  function draw() {
    const [top, beneath] = left();
    const source = picked ? picked.shown : top && address(top);
    const undo = picked && top ? "Keep the old picture" : beneath ? "Use the sheet’s picture" : "Remove the picture";
    const parts = [
      source && element("img", { class: "art", src: source, alt: "The card’s picture" }),
      picked && element("small", {}, `${picked.file.name} is stored when you save.`),
      !picked && !top && named.value && element("small", {}, `The sheet names “${named.value}”, which didn’t come with it.`),
      element(
        "div",
        { class: "buttons" },
        fileButton(picked || top ? "Change the picture" : "Choose a picture", { accept: "image/*" }, guarded(pick)),
        (picked || top) && element("button", { type: "button", click: remove }, undo),
      ),
    ];
    chooser.replaceChildren(...parts.flatMap((part) => part || []));
  }
  draw();
  if (id) guarded(async () => ((stored = await get(path(id))), draw()))();

  const rarity = textField("rarity", "Rarity", { value: cells.rarity, list: "usual-rarity" });
  rarity.append(element("datalist", { id: "usual-rarity" }, ...RARITIES.map((value) => element("option", { value }))));
  return {
    part: element(
      "div",
      { class: "stack" },
      chooser,
      named,
      element("label", {}, "Flavour text", element("textarea", { name: "flavour", rows: 2 }, cells.flavour ?? "")),
      element("div", { class: "pair" }, rarity, textField("artist", "Artist", { value: cells.artist })),
    ),
    touched: () => Boolean(picked) || removed.length > 0,
    /** @param {string} card its id, now that it is saved */
    async save(card) {
      while (removed.length) {
        stored = await call("DELETE", `${path(card)}&picture=${removed[0]}`);
        removed = removed.slice(1);
      }
      const sent = picked;
      if (sent) stored = await call("PUT", path(card), sent.file);
      if (picked === sent) picked = null;
      draw();
    },
  };
}
