/** The card library's page: one game's decks and cards, and the tools that change them. */

import { get, leaveIfNotJoined } from "./api.js";
import { openDeck } from "./deck.js";
import { showDesk } from "./desk.js";
import { element, find } from "./dom.js";
import { openEditor } from "./editor.js";
import { follow } from "./follow.js";
import { download } from "./forms.js";
import { openImporter } from "./importer.js";
import { cardPicker } from "./picker.js";
import { openPrinter } from "./print.js";
import { guarded } from "./sheet.js";

/** @type {import("./types.js").Game} */
let game;

/** @param {string} [name] by default the game on show, or else one that has the designer's own cards */
async function show(name = game?.name) {
  /** @type {import("./types.js").Game[]} */
  const games = await get("/ui/games");
  const next = games.find((each) => (name ? each.name === name : each.cards.some((card) => !card.example))) ?? games[0];
  /** @type {Record<string, import("./types.js").Report>} */
  const reports = await get(`/ui/decks/${next.name}`);
  game = next;
  find("#games").replaceChildren(
    ...games.map((each) => {
      const shown = each === game;
      return element("button", { "aria-pressed": `${shown}`, click: () => guarded(show)(each.name) }, each.title);
    }),
  );
  find("#decks").replaceChildren(
    ...game.decks.map((deck) => {
      const { size, faults } = reports[deck.name];
      const about = element("small", {}, `${size} cards${deck.example ? " · example" : ""}`);
      const verdict = faults.length > 0 && element("small", { class: "error" }, faults.join(". "));
      return element("button", { click: () => openDeck(game, deck) }, element("b", {}, deck.name), about, verdict);
    }),
  );
  find("#cards").replaceChildren(...cardPicker(game.cards, (card) => openEditor(game, card.id)).parts);
}

await show().catch(leaveIfNotJoined);
/** @type {Record<string, () => void>} */
const tools = {
  import: openImporter,
  "new-card": () => openEditor(game, ""),
  "new-deck": () => openDeck(game),
  print: () => openPrinter(game, ""),
  export: () => download("/ui/library/export.csv", "cards.csv"),
};
for (const [id, click] of Object.entries(tools)) find(`#${id}`).addEventListener("click", () => click());
addEventListener("library", guarded(() => show()));
// Cards may have been imported elsewhere meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || show().catch(() => {}));
follow("/ui/desk/events", showDesk);
