/** The card library's page: one game's decks and cards, and the tools that change them. */

import { get, leaveIfNotJoined } from "../shared/api.js";
import { showByHand } from "./by_hand.js";
import { editDeck, openDeck } from "./deck_editor.js";
import { showScanJob } from "./scan_job.js";
import { element, find, redraw } from "../shared/dom.js";
import { editCard, openEditor } from "./card_editor.js";
import { follow } from "../shared/event_stream.js";
import { download } from "../shared/forms.js";
import { openImporter } from "./importer.js";
import { cardPicker } from "../shared/card_picker.js";
import { openPrinter } from "./print.js";
import { leftDraft, remark } from "./saving.js";
import { guarded } from "../shared/bottom_sheet.js";

/** @type {import("../shared/types.js").Game} */
let game;

/** @type {string | undefined} the game that was asked for; at first, one that has the designer's own cards */
let wanted = leftDraft?.game;
let fetches = 0;

async function show() {
  const mine = ++fetches;
  /** @type {import("../shared/types.js").Game[]} */
  const games = await get("/ui/games");
  const next = games.find((each) => (wanted ? each.name === wanted : each.cards.some((card) => !card.example))) ?? games[0];
  /** @type {Record<string, import("../shared/types.js").Report>} */
  const reports = await get(`/ui/decks/${next.name}`);
  if (game && mine !== fetches) return;
  game = next;
  wanted = game.name;
  redraw(find("#games"), wanted, () =>
    games.map(({ name, title }) => element("button", { "aria-pressed": `${name === wanted}`, click: guarded(() => ((wanted = name), show())) }, title)),
  );
  redraw(find("#decks"), [game.decks, reports], () =>
    game.decks.map(({ name, example }) => {
      if (!Object.hasOwn(reports, name)) return null; // removed between the two requests
      const { size, faults } = reports[name];
      const about = element("small", {}, `${size} card${size === 1 ? "" : "s"}${example ? " · example" : ""}`);
      const verdict = faults.length > 0 && element("small", { class: "error" }, faults.join(". "));
      return element("button", { click: () => openDeck(game, name) }, element("b", {}, name), about, verdict);
    }),
  );
  redraw(find("#cards"), game.cards, () => {
    const { parts, fill } = cardPicker(game.cards, (card) => openEditor(game, card.id));
    /** @type {HTMLInputElement} */ (parts[0]).value = find("#cards input")?.value ?? "";
    fill();
    return parts;
  });
  showByHand(game).catch(() => {}); // as in `refresh`
}

await show().catch(leaveIfNotJoined);
if (leftDraft) reopen(leftDraft);

/** @param {{form: string, stored: any, typed: any}} draft */
function reopen({ form, stored, typed }) {
  (form === "deck" ? editDeck : editCard)(game, stored, typed);
  remark(element("p", {}, "These changes weren’t saved when you left the page."));
}

/** @type {Record<string, () => void>} */
const tools = {
  import: openImporter,
  "new-card": () => openEditor(game, ""),
  "new-deck": () => openDeck(game, ""),
  print: () => openPrinter(game, ""),
  export: () => download("/ui/library/export.csv", "cards.csv"),
};
for (const [id, click] of Object.entries(tools)) find(`#${id}`).addEventListener("click", () => click());
// A list that can't be fetched stays as it is: what was saved is saved, and the page says when it is offline.
const refresh = () => document.hidden || show().catch(() => {});
// Cards may have been changed elsewhere while the page was out of sight.
for (const name of ["library", "focus"]) addEventListener(name, refresh);
document.addEventListener("visibilitychange", refresh);
follow("/ui/scan-job/events", showScanJob);
