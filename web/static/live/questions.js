/** The ways to answer the companion's open question. */

import { actionButtons, numbersForm, send, table } from "./actions.js";
import { openFinder } from "./card_finder.js";
import { element, mention } from "../shared/dom.js";

/**
 * @param {import("../shared/types.js").Live} live
 * @param {import("../shared/types.js").View} view
 * @param {import("../shared/types.js").Question} question
 */
export function drawAnswers(live, view, question) {
  const choose = `${question.seat} choose`;
  const { name } = view.seats[question.seat];
  if (!question.options) {
    const number = { key: "answer", label: "Your answer", value: 0, step: question.step ?? 1, least: 0, most: question.most ?? 1e6, remember: true };
    const form = numbersForm({ label: question.text, commands: [`${choose} {answer}`], fields: [number] }, live.seq);
    form.className = "inline";
    return form;
  }
  const answers = question.options.map(({ label }, index) => ({ label, commands: [`${choose} ${live.choices?.[index]}`] }));
  const buttons = actionButtons(answers, { primary: question.notice });
  if (question.any_card) buttons?.append(element("button", { click: () => nameCard(view, question) }, "Name the card…"));
  if (!question.private || table.seat === question.seat) return buttons;
  return element("details", {}, element("summary", {}, `Hidden cards, for ${name}’s eyes`), buttons);
}

/** @param {import("../shared/types.js").View} view @param {import("../shared/types.js").Question} question */
function nameCard(view, { seat, text }) {
  const seen = table.live?.seq;
  /** @param {unknown} _whose @param {?string} ref */
  const chosen = (_whose, ref) => (ref ? send([`${seat} choose ${ref}`], { seen }) : mention("That code isn’t known yet. Pick the card by its name."));
  openFinder(text, view, seat, chosen, chosen);
}
