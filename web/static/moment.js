/** The stage track, what to do now, the board and the log. */

import { actionButtons, perform, send, table } from "./actions.js";
import { drawBoard, drawTold } from "./board.js";
import { openCard, openFinder } from "./cards.js";
import { SEATS, element, find, redraw } from "./dom.js";
import { openSetup } from "./setup.js";
import { openSheet } from "./sheet.js";

/** @typedef {import("./types.js").Live} Live */
/** @typedef {import("./types.js").View} View */

// The track and the heading say these already.
const ROUTINE = ["stage", "turn"];
const readOnly = document.body.classList.contains("tv");

/** @param {Live} live @param {View} view */
export function showMoment(live, view) {
  redraw(find("#stages"), [view.stages, view.stage, view.skipped], () =>
    view.stages.map((stage) =>
      element("li", { "aria-current": stage === view.stage && "step", class: view.skipped.includes(stage) && "skipped" }, stage),
    ),
  );
  const parts = [news(live), heading(view), view.attack, view.question, view.menu, live.outlook, live.repairs, live.rematch, live.redo];
  const now = find("#now");
  const urgent = view.question?.text ?? view.attack?.name ?? "";
  now.classList.toggle("urgent", Boolean(urgent));
  redraw(now, parts, () => drawNow(live, view));
  // Only upward: from the top of the page, the numbers must stay under the thumb.
  if (urgent && urgent !== now.dataset.urgent && now.getBoundingClientRect().top < 0) now.scrollIntoView({ block: "start" });
  now.dataset.urgent = urgent;
  for (const cue of document.querySelectorAll(".cue")) cue.textContent = `${heading(view)} ${view.winner ? "" : news(live)}`;
  const near = table.seat ?? "p1";
  const sides = SEATS.map((seat) => [view.seats[seat].name, view.seats[seat].rows]);
  redraw(find("#board"), [sides, near, live.choices], () => board(live, view, near));
  redraw(find("#log"), live.log, () => [...live.log].reverse().map((events) => element("li", {}, ...drawTold(events))));
}

/** For the view that has no room for them. @param {import("./types.js").Seat} seat */
export function openMoves(seat) {
  const { live } = table;
  if (!live?.view) return;
  const finder = !live.view.winner && !live.view.question && element("button", { click: () => openFinder(seat) }, "A card from hand");
  const now = element("div", { class: "now" }, ...drawNow(live, live.view, live.seq));
  openSheet("Moves", finder, now, element("div", { class: "board" }, ...board(live, live.view, seat)));
}

/** @param {Live} live */
const news = (live) => live.notice || (live.log.at(-1) ?? []).flatMap(([kind, text]) => (ROUTINE.includes(kind) ? [] : text)).join(" ");

/** @param {View} view */
const heading = ({ result, question, seats, prompt }) => result || (question ? `${seats[question.seat].name}: ${question.text}` : prompt);

/** @param {Live} live @param {View} view @param {import("./types.js").Seat} near */
function board(live, view, near) {
  const targets = live.choices ?? [];
  /** @param {import("./types.js").Tile} tile */
  const tapped = ({ owner, ref }) =>
    targets.includes(ref) ? send([`${table.live?.view?.question?.seat} choose ${ref}`], table.live?.seq) : openCard(owner, ref);
  return drawBoard(view, near, readOnly ? {} : { targets, tapped });
}

/** @param {Live} live @param {View} view @param {number} [seen] the moment, if this isn't redrawn as the table moves on */
function drawNow(live, view, seen) {
  const mends = [...(live.redo ? [{ label: "Redo", commands: [`redo ${live.redo}`] }] : []), ...live.repairs];
  const told = news(live);
  return [
    element("h2", { class: view.winner && "result" }, heading(view)),
    view.attack && element("p", { class: "news" }, `From: ${view.attack.name}`),
    ...live.outlook.map(({ action, outcome }) => {
      const click = readOnly ? null : () => perform(action, seen ?? table.live?.seq);
      return element(click ? "button" : "p", { class: "answer", click }, element("b", {}, `${action.label}. `), outcome);
    }),
    !readOnly && choices(live, view, seen),
    told && element("p", { class: "news" }, told),
    !readOnly && mends.length > 0 && element("div", { class: "mends" }, !live.redo && element("small", {}, "Misread?"), actionButtons(mends, { seen })),
  ];
}

/** @param {Live} live @param {View} view @param {number} [seen] */
function choices(live, { winner, question, menu }, seen) {
  if (winner) {
    const buttons = actionButtons(live.rematch ? [live.rematch] : [], { primary: true, seen });
    buttons?.append(element("button", { click: openSetup }, "New match"), element("a", { class: "button", href: `/history?match=${live.match}` }, "Replay"));
    return buttons;
  }
  if (!question) return element("div", { class: "shelf" }, actionButtons(menu.filter((action) => !action.by_hand), { seen }));
  const choose = `${question.seat} choose`;
  const number = { key: "answer", label: question.text, value: 0, step: question.step ?? 1, least: 0, most: 1e6, remember: true };
  const answers = question.options?.map(({ label }, index) => ({ label, commands: [`${choose} ${live.choices?.[index]}`] }));
  return actionButtons(answers ?? [{ label: "Enter it", commands: [`${choose} {answer}`], fields: [number] }], { seen });
}
