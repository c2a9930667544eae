/** The phone dashboard: follows the table, and wires up the fixed buttons. */

import { actionButtons, send, table } from "./actions.js";
import { showBoard } from "./board.js";
import { openFinder } from "./cards.js";
import { SEATS, element, find, quoted, redraw } from "./dom.js";
import { follow } from "./follow.js";
import { openInbox } from "./inbox.js";
import { showMoment } from "./moment.js";
import { showPlayers } from "./players.js";
import { openSetup } from "./setup.js";
import { openSheet } from "./sheet.js";

/** @param {import("./types.js").Live} live */
function show(live) {
  const { view, faults } = live;
  table.live = live;
  find("#faults").hidden = !Object.keys(faults).length;
  redraw(find("#faults"), faults, () => Object.entries(faults).map(([part, fault]) => element("li", {}, `${part}: ${fault}`)));
  find("#desk").hidden = !live.desk;
  find("#unnamed").hidden = !live.unnamed || !view;
  find("#unnamed").textContent = live.unnamed > 1 ? `Name ${live.unnamed} unknown cards` : "Name the unknown card";
  find("#welcome").hidden = Boolean(view);
  find("#match").hidden = find("#bar").hidden = find("#more").hidden = !view;
  find("#title").textContent = view ? `${view.title} · Turn ${view.turn}` : "Table Companion";
  if (!view) return;
  find("#match").dataset.seq = `${live.seq}`;
  showPlayers(view);
  showMoment(live, view);
  showBoard(view, live.answers ?? []);
  find("#undo").disabled = !live.undo;
  find("#redo").disabled = !live.redo;
  find("#next").textContent = view.attack && !view.question ? `Take ${view.attack.damage}` : "Next";
  for (const id of ["#find", "#next", "#end"]) find(id).disabled = Boolean(view.winner || view.question);
}

function openMore() {
  const { view, resumable } = table.live ?? {};
  if (!view) return;
  const note = element("input", { maxlength: 200, placeholder: "What should the designer look at?" });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    send([note.value.trim() ? `bookmark note=${quoted(note.value)}` : "bookmark"]);
  };
  const endings = [
    ...SEATS.map((seat) => ({ label: `${view.seats[seat].name} concedes`, commands: [`${seat} concede`] })),
    { label: "Agree a draw", commands: ["agree draw"] },
  ];
  openSheet(
    "More",
    element("button", { class: "primary", click: openSetup }, "New match"),
    element("a", { class: "button", href: "/cards" }, "Cards, decks and printing"),
    resumable && actionButtons([{ label: "Resume the earlier match", commands: ["resume"] }]),
    !view.winner && actionButtons(endings),
    element("form", { submit }, element("label", {}, "Bookmark this moment", note), element("button", {}, "Bookmark")),
  );
}

/** @type {Record<string, () => void>} */
const buttons = {
  start: openSetup,
  more: openMore,
  unnamed: openInbox,
  find: openFinder,
  undo: () => send([`undo ${table.live?.undo}`], table.live?.seq),
  redo: () => send([`redo ${table.live?.redo}`], table.live?.seq),
  next: () => send(["next"], table.live?.seq),
  end: () => send(["end"], table.live?.seq),
};
for (const [id, click] of Object.entries(buttons)) find(`#${id}`).addEventListener("click", () => click());

follow("/ui/events", show, "/ui/live");
