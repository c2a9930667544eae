/** The phone dashboard: follows the table, and wires up the fixed buttons. */

import { send, table } from "./actions.js";
import { call } from "../shared/api.js";
import { stayAwake } from "../shared/keep_awake.js";
import { openHand } from "./card_details.js";
import { showClocks } from "./clocks.js";
import { element, find, redraw } from "../shared/dom.js";
import { follow } from "../shared/event_stream.js";
import { findings } from "../shared/forms.js";
import { openInbox } from "./unknown_codes.js";
import { openLog, openMoves, showPlayArea } from "./play_area.js";
import { openMore } from "./more_menu.js";
import { showPlayers } from "./players.js";
import { openSetup } from "./new_match.js";
import { guarded, openSheet } from "../shared/bottom_sheet.js";

/** Some buttons are there once for each seat, and a TV has none. @param {string} selector @param {object} properties */
const set = (selector, properties) => document.querySelectorAll(selector).forEach((each) => Object.assign(each, properties));

/** @param {import("../shared/types.js").Live} live */
function show(live) {
  const { view, faults, unnamed } = live;
  table.live = live;
  set("#faults", { hidden: !Object.keys(faults).length });
  redraw(find("#faults"), faults, () => Object.entries(faults).map(([part, fault]) => element("li", {}, `${part}: ${fault}`)));
  set("[data-do=recover]", { hidden: !live.recoverable });
  set("#scan-job", { hidden: !live.scan_job });
  set("[data-do=unnamed]", { hidden: !unnamed || !view, textContent: unnamed > 1 ? `Name ${unnamed} unknown cards` : "Name the unknown card" });
  set("#welcome", { hidden: Boolean(view) });
  set("#match, #bar, #clocks", { hidden: !view });
  set("#title", { textContent: view ? `${view.title} · Turn ${view.turn}` : "Table Companion" });
  table.night?.show(live);
  if (live.night && !table.night) import("../night/at_table.js").then((night) => ((table.night = night), show(table.live ?? live)));
  if (!view) return;
  find("#match").dataset.seq = `${live.seq}`;
  showPlayers(live, view);
  showPlayArea(live, view);
  const paused = Boolean(view.winner || (view.question && !view.question.notice));
  set("[data-do=undo]", { disabled: !live.undo });
  set("[data-do=next]", { textContent: view.question?.notice ? "Settle" : view.attack && !view.question ? `Take ${view.attack.damage}` : "Next" });
  set("[data-do=next], [data-do=end]", { disabled: paused });
  // On a small screen the question may lie below the numbers.
  const asking = paused && !view.winner;
  set("[data-do=find]", { disabled: Boolean(view.winner), className: asking ? "primary" : "", textContent: asking ? "Answer" : "Card" });
  set("[data-do=moves]", { className: view.winner || view.question ? "primary" : "", textContent: view.winner ? "Again" : view.question ? "Answer" : "Moves" });
  stayAwake();
  dispatchEvent(new Event("live"));
}

/** @type {Record<string, (button: Element) => void>} */
const buttons = {
  start: openSetup,
  more: openMore,
  unnamed: openInbox,
  recover: guarded(async () => openSheet("Recovered", findings("", await call("POST", "/ui/recover")))),
  find: (button) => (button.classList.contains("primary") ? openMoves(table.seat ?? "p1") : openHand(table.seat)),
  moves: (button) => openMoves(button.closest("#p2") ? "p2" : "p1"),
  log: openLog,
  undo: () => send(["undo"], { repeats: true }),
  next: () => send(["next"], { repeats: !table.live?.view?.attack }),
  end: () => send(["end"]),
};
for (const [name, click] of Object.entries(buttons)) {
  for (const button of document.querySelectorAll(`[data-do=${name}]`)) button.addEventListener("click", () => click(button));
}
addEventListener("view", () => table.live && show(table.live));

follow("/ui/events", (live) => (show(live), showClocks(live.clocks)), "/ui/live");
