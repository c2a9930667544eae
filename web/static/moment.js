/** The stage track, what to do now, and the log. */

import { actionButtons } from "./actions.js";
import { element, find, redraw } from "./dom.js";
import { openSetup } from "./setup.js";

/** @typedef {import("./types.js").Live} Live */
/** @typedef {import("./types.js").View} View */

// The track and the heading say these already.
const ROUTINE = ["stage", "turn"];

/** @param {Live} live @param {View} view */
export function showMoment(live, view) {
  redraw(find("#stages"), [view.stages, view.stage, view.skipped], () =>
    view.stages.map((stage) =>
      element("li", { "aria-current": stage === view.stage && "step", class: view.skipped.includes(stage) && "skipped" }, stage),
    ),
  );
  const told = (live.log.at(-1) ?? []).filter(([kind]) => !ROUTINE.includes(kind));
  const news = live.notice || told.map(([, text]) => text).join(" ");
  const parts = [news, view.prompt, view.attack, view.question, view.menu, view.result, live.rematch];
  find("#now").classList.toggle("urgent", Boolean(view.question || view.attack));
  redraw(find("#now"), parts, () => [...toDo(live, view), news && element("p", { class: "news" }, news)]);
  redraw(find("#log"), live.log, () =>
    [...live.log].reverse().map((events) => element("li", {}, ...events.map(([kind, text]) => element("span", { class: kind }, `${text} `)))),
  );
}

/** @param {Live} live @param {View} view */
function toDo(live, view) {
  const { question, attack } = view;
  if (view.winner) {
    const buttons = actionButtons(live.rematch ? [live.rematch] : [], { primary: true });
    buttons?.append(element("button", { click: openSetup }, "New match"));
    return [element("h2", { class: "result" }, view.result), buttons];
  }
  if (question) {
    const choose = `${question.seat} choose`;
    const number = { key: "answer", label: question.text, value: 0, step: question.step ?? 1, least: 0, most: 1e6, remember: true };
    const answers = question.options?.map(({ label }, index) => ({ label, commands: [`${choose} ${live.answers?.[index]}`] }));
    return [
      element("h2", {}, `${view.seats[question.seat].name}: ${question.text}`),
      actionButtons(answers ?? [{ label: "Enter it", commands: [`${choose} {answer}`], fields: [number] }]),
    ];
  }
  return [
    element("h2", {}, view.prompt),
    attack && element("p", {}, `${attack.name[0].toUpperCase()}${attack.name.slice(1)} · ${attack.arithmetic}`),
    element("div", { class: "shelf" }, actionButtons(view.menu.filter((action) => !action.by_hand))),
  ];
}
