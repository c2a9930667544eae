/** The stage track, what to do now, the board and the log. */

import { actionButtons, followFetched, followInSheet, perform, send, table } from "./actions.js";
import { BASE, get, hasCode } from "../shared/api.js";
import { drawBoard, drawTold } from "../shared/board.js";
import { openCard, openHand } from "./card_details.js";
import { SEATS, element, find, redraw } from "../shared/dom.js";
import { openPlayer } from "./player_details.js";
import { drawAnswers } from "./questions.js";
import { openSetup } from "./new_match.js";
import { guarded, openSheet, openWhenFetched } from "../shared/bottom_sheet.js";

/** @typedef {import("../shared/types.js").Live} Live */
/** @typedef {import("../shared/types.js").View} View */

// The track and the heading say these already.
const ROUTINE = ["stage", "turn"];
const readOnly = document.body.classList.contains("tv");

/** @param {Live} live @param {View} view */
export function showPlayArea(live, view) {
  redraw(find("#stages"), [view.stages, view.stage, view.skipped], () =>
    view.stages.map((stage) =>
      element("li", { "aria-current": stage === view.stage && "step", class: view.skipped.includes(stage) && "skipped" }, stage),
    ),
  );
  const now = find("#now");
  const urgent = view.question?.text ?? view.attack?.name ?? "";
  now.classList.toggle("urgent", Boolean(urgent));
  redraw(now, nowParts(live, view), () => drawNow(live, view));
  // Only upward: from the top of the page, the numbers must stay under the thumb.
  if (urgent && urgent !== now.dataset.urgent && now.getBoundingClientRect().top < 0) now.scrollIntoView({ block: "start" });
  now.dataset.urgent = urgent;
  for (const cue of document.querySelectorAll(".cue")) cue.textContent = [...live.disagreements.map(({ text }) => `${text}.`), ...reminders(live, view), heading(view), view.winner ? "" : news(live)].join(" ");
  showBoard(find("#board"), live, view, table.seat ?? "p1");
  showLog(find("#log"), live);
}

/** For the view that has no room for them. @param {import("../shared/types.js").Seat} seat */
export function openMoves(seat) {
  const finder = element("button", { click: () => openHand(seat) }, "A card from hand");
  const [now, board] = ["now", "board"].map((name) => element("div", { class: name }));
  openSheet("Moves", finder, now, board);
  followInSheet(() => {
    const { live } = table;
    const view = live?.view;
    if (!view) return;
    finder.hidden = Boolean(view.winner || view.question);
    redraw(now, nowParts(live, view), () => drawNow(live, view));
    showBoard(board, live, view, seat);
  });
}

export function openLog() {
  const log = element("ol", { class: "log", tabindex: 0, "aria-label": "The newest first" });
  openSheet("Log", log);
  followInSheet(() => table.live && showLog(log, table.live));
}

/** @param {HTMLElement} list @param {Live} live */
const showLog = (list, { log }) => redraw(list, log, () => [...log].reverse().map((events) => element("li", {}, ...drawTold(events))));

/** @param {Live} live */
const news = (live) => live.notice || live.news.flatMap(([kind, text]) => ([...ROUTINE, "reminder"].includes(kind) ? [] : text)).join(" ");

/** Text for the table to carry out, unless the heading has it. @param {Live} live @param {View} view */
function reminders(live, { attack, question, winner }) {
  const told = live.notice ? [] : live.news.flatMap(([kind, text]) => (kind === "reminder" ? text : []));
  return winner ? [] : [...new Set([...told, ...(attack?.reminders ?? [])])].filter((text) => !question?.text.includes(text));
}

/** @param {View} view */
const heading = ({ result, question, seats, prompt }) => result || (question ? `${question.notice ? "By hand" : seats[question.seat].name}: ${question.text}` : prompt);

/** @param {HTMLElement} board @param {Live} live @param {View} view @param {import("../shared/types.js").Seat} near */
function showBoard(board, live, view, near) {
  const targets = live.choices ?? [];
  /** @param {import("../shared/types.js").Tile} tile */
  const tapped = ({ owner, ref }) =>
    targets.includes(ref) && hasCode() ? send([`${table.live?.view?.question?.seat} choose ${ref}`]) : openCard(owner, ref, true);
  const sides = SEATS.map((seat) => [view.seats[seat].name, view.seats[seat].rows]);
  redraw(board, [sides, near, targets], () => drawBoard(view, near, readOnly ? {} : { targets, tapped }));
}

/** All that drawNow reads. @param {Live} live @param {View} view */
const nowParts = (live, view) => [
  [news(live), heading(view), view.attack, view.question, view.menu, view.adjustments, reminders(live, view)],
  [table.seat, live.answer_again, view.question && !view.question.options && live.seq],
  [live.match, live.choices, live.outlook, live.repairs, live.elsewhere, live.disagreements, live.rematch, live.redo > 0, table.night && live.night],
];

/** @param {Live} live @param {View} view */
function drawNow(live, view) {
  const told = news(live);
  return [
    ...live.disagreements.map(({ text, repairs }) => element("div", { class: "disagreement" }, `${text}.`, !readOnly && actionButtons(repairs))),
    element("h2", { class: view.winner && "result" }, heading(view)),
    view.attack && element("p", { class: "news" }, `From: ${view.attack.name}`),
    ...reminders(live, view).map((text) => element("p", { class: "reminder" }, text)),
    ...live.outlook.map(({ action, outcome }) => {
      const click = readOnly ? null : () => perform(action);
      return element(click ? "button" : "p", { class: "answer", click }, element("b", {}, `${action.label}. `), outcome);
    }),
    !readOnly && (view.question ? view.question.notice : reminders(live, view).length > 0) && byHand(view),
    view.question && told && element("p", { class: "news" }, told),
    !readOnly && choices(live, view),
    !view.question && told && element("p", { class: "news" }, told),
    ...(readOnly ? [] : repairRows(live)),
  ];
}

/** @param {Live} live */
function repairRows({ elsewhere, repairs, redo, view, answer_again: answerAgain }) {
  /** @param {string} caption @param {?HTMLElement} buttons */
  const row = (caption, buttons) => buttons && element("div", { class: "repair-row" }, caption && element("small", {}, caption), buttons);
  const again = element("button", { click: () => send(["redo"], { repeats: true }) }, "Redo");
  return [
    row("", redo ? element("div", { class: "buttons" }, again) : null),
    row("", actionButtons(answerAgain)),
    row("Elsewhere?", actionButtons(elsewhere)),
    row("Misread?", actionButtons(repairs, { primary: Boolean(view?.winner) })),
    element("button", { class: "missed", click: openRepairs }, "Missed a scan or press?"),
  ];
}

/** Beside a reminder. A card is changed by tapping it on the board. @param {View} view */
function byHand(view) {
  const players = SEATS.map((seat) => element("button", { click: () => openPlayer(seat) }, `Change ${view.seats[seat].name}`));
  const buttons = actionButtons(view.adjustments) ?? element("div", { class: "buttons" });
  buttons.append(...players);
  return element("div", { class: "adjustments" }, buttons);
}

const openRepairs = guarded(() =>
  openWhenFetched(get("/ui/repairs"), (/** @type {{seq: number, repairs: import("../shared/types.js").Action[]}} */ fetched) => {
    const list = element("div", { class: "repairs" });
    const nothing = "There is nothing to offer. Undo back to the slip, or tap the counts or a card to correct them.";
    const draw = () => redraw(list, fetched.repairs, () => [actionButtons(fetched.repairs, { primary: true, seen: () => fetched.seq }) ?? element("p", {}, nothing)]);
    openSheet("What was missed?", list);
    followFetched(() => get("/ui/repairs"), fetched, draw);
  }),
);

/** @param {Live} live @param {View} view */
function choices(live, view) {
  const { winner, question, menu } = view;
  if (winner) {
    const buttons = actionButtons(live.rematch ? [live.rematch] : [], { primary: !live.night?.offer });
    buttons?.append(element("button", { click: openSetup }, "New match"), table.night?.formButton() ?? "");
    if (!BASE) buttons?.append(element("a", { class: "button", href: `/history?match=${live.match}` }, "Replay"));
    return buttons;
  }
  if (!question) return element("div", { class: "turn-actions" }, actionButtons(menu.filter((action) => !action.by_hand)));
  return drawAnswers(live, view, question);
}
