/** The form that says what to simulate. */

import { Declined, get, request, uniqueId } from "../shared/api.js";
import { guarded } from "../shared/bottom_sheet.js";
import { element, fileButton, find, toggle } from "../shared/dom.js";
import { sendEdit } from "./edits.js";

/** @typedef {import("./types.js").Order} Order */

const EDIT_WAITS = 120;
const WAIT_MS = 500;
/** @type {HTMLFormElement} */
const form = find("#order");
/** @type {import("./types.js").Choices} */
let choices;
/** @type {?import("./types.js").Edit} */
let edit = null;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const game = () => choices.games[field("game").value];
const ticked = () => new FormData(form).getAll("deck").map(String);
const rule = () => game().rules.find(({ name }) => name === field("rule").value);
/** @param {string} value @param {string} text */
const option = (value, text) => element("option", { value }, text);

/** What is hidden is also disabled, so that the browser doesn't ask for it. @param {HTMLElement} part @param {boolean} shown */
function reveal(part, shown) {
  part.hidden = !shown;
  for (const input of part.querySelectorAll("input")) input.disabled = !shown;
}

/** @param {string[]} [wanted] by default the designer's own decks, made up to two with others */
function showGame(wanted = []) {
  const { decks, rules } = game();
  const usual = new Set([...wanted, ...decks.filter((deck) => deck.own).map((deck) => deck.name), ...decks.map((deck) => deck.name)]);
  const chosen = wanted.length > 1 ? wanted : [...usual].slice(0, 2);
  const boxes = decks.map(({ name }) => {
    const made = toggle("deck", name, chosen.includes(name));
    find("input", made).value = name;
    return made;
  });
  find("#decks").replaceChildren(...boxes);
  field("rule").replaceChildren(option("", "None"), ...rules.map(({ name, label }) => option(name, label)));
  showSweeps();
}

/** Only the cards of the ticked decks. */
function showSweeps() {
  const { decks, cards, rules } = game();
  const [names, chosen] = [ticked(), field("sweep").value];
  const held = new Set(decks.flatMap((deck) => (names.includes(deck.name) ? deck.cards : [])));
  const stats = cards
    .filter((card) => held.has(card.id))
    .sort((one, other) => one.name.localeCompare(other.name))
    .flatMap(({ id, name, stats }) => Object.entries(stats).map(([stat, now]) => option(`${id}.${stat}`, `${name}: ${stat} (now ${now})`)));
  const numbers = rules.filter((each) => typeof each.default === "number").map((each) => option(each.name, `${each.label} (now ${each.default})`));
  field("sweep").replaceChildren(option("", "None"), element("optgroup", { label: "House rules" }, ...numbers), element("optgroup", { label: "Cards" }, ...stats));
  field("sweep").value = chosen;
  field("sweep").value ||= "";
}

/** Two steps either way from where it is, in thousands for a Fury. */
function suggestRange() {
  const chosen = field("sweep").value;
  const swept = game().rules.find(({ name }) => name === chosen);
  const stats = game().cards.flatMap(({ id, stats }) => Object.entries(stats).filter(([stat]) => `${id}.${stat}` === chosen));
  const now = Number(swept?.default ?? parseInt(stats[0]?.[1])) || 0;
  const step = now >= 500 ? 500 : now >= 20 ? 5 : 1;
  const from = Math.max(swept?.least ?? 0, now - 2 * step);
  for (const [name, value] of Object.entries({ from, to: from + 4 * step, step })) field(name).value = `${value}`;
}

/** @param {string} [value] by default one that differs from the usual */
function showRule(value) {
  const usual = rule()?.default;
  field("rule_number").value = value ?? `${Number(usual) + 1}`;
  field("rule_switch").value = value ?? (usual ? "no" : "yes");
}

function showEdit() {
  const chosen = guarded(async (/** @type {File} */ file) => {
    const key = uniqueId();
    await sendEdit({ blob: file, name: file.name }, key);
    takeEdit(await get(`/ui/simulate/edit/${key}`));
  });
  const remove = element("button", { type: "button", click: () => ((edit = null), showEdit(), refresh()) }, "Remove");
  const about = edit?.decks.length ? `It changes ${edit.decks.join(", ")}. Nothing is imported.` : "It changes no card of any deck. To try new cards, import them and put them in a deck.";
  find("#edit").replaceChildren(
    edit
      ? element("div", { class: "inline" }, element("p", {}, element("b", {}, edit.name), element("br"), element("small", {}, about)), remove)
      : fileButton("Choose an edited sheet", {}, chosen),
  );
}

/** The decks that are ticked stay so, if the sheet changes one of them. @param {import("./types.js").Edit} sent */
function takeEdit(sent) {
  edit = sent;
  if (field("game").value !== sent.game || !ticked().some((name) => sent.decks.includes(name))) {
    field("game").value = sent.game;
    showGame(sent.decks.slice(0, 4));
  }
  showEdit();
  refresh();
}

/** @returns {Order} */
export function readOrder() {
  const [decks, chosen, swept] = [ticked(), rule(), field("sweep").value];
  return {
    game: field("game").value,
    decks: decks.length === 1 ? [decks[0], decks[0]] : decks,
    matches: field("each").valueAsNumber,
    seed: field("seed").valueAsNumber,
    bot: field("bot").value,
    edit: edit?.key ?? "",
    rules: chosen ? { [chosen.name]: field(typeof chosen.default === "number" ? "rule_number" : "rule_switch").value } : {},
    sweep: swept && `${swept}=${field("from").value}..${field("to").value}:${field("step").value}`,
  };
}

function refresh() {
  const kind = typeof rule()?.default;
  reveal(find("label:has([name=rule_number])"), kind === "number");
  reveal(find("label:has([name=rule_switch])"), kind === "boolean");
  reveal(find("#range"), Boolean(field("sweep").value));
  find("#about-bot").textContent = `${choices.bots[field("bot").value]}. The same seed gives the same results.`;

  const { decks, matches, edit, sweep } = readOrder();
  const [from, to, step] = ["from", "to", "step"].map((name) => field(name).valueAsNumber);
  const runs = 1 + Number(Boolean(edit || rule())) + (sweep ? Math.max(0, Math.floor((to - from) / step) + 1) : 0);
  const total = ((decks.length * (decks.length - 1)) / 2) * matches * runs;
  const mirror = ticked().length === 1 ? " The deck plays itself." : "";
  const over = total > choices.most ? ` A run from here may have ${choices.most.toLocaleString("en")}.` : "";
  find("#size").textContent = !decks.length ? "Tick two decks or more." : Number.isFinite(total) ? `${total.toLocaleString("en")} matches in all.${mirror}${over}` : "";
  find("#size").classList.toggle("error", Boolean(over));
}

/** @param {Order} order */
async function restore({ game: name, decks, matches, seed, bot, edit: key, rules, sweep }) {
  field("game").value = name;
  showGame(decks);
  const [[chosen, value] = ["", undefined]] = Object.entries(rules);
  const [, swept = "", from = 0, to = 4, step = 1] = /^(.*)=(\d+)\.\.(\d+):(\d+)$/.exec(sweep) ?? [];
  for (const [each, text] of Object.entries({ each: matches, seed, bot, rule: chosen, sweep: swept, from, to, step })) field(each).value = `${text}`;
  showRule(value);
  edit = key ? await get(`/ui/simulate/edit/${encodeURIComponent(key)}`).catch(() => null) : null;
}

/** @param {import("./types.js").Choices} given @param {Order} [last] to start from */
export async function showForm(given, last) {
  choices = given;
  field("each").value = `${choices.matches}`;
  field("bot").replaceChildren(...Object.keys(choices.bots).map((name) => option(name, name[0].toUpperCase() + name.slice(1))));
  if (last) await restore(last);
  else showGame();
  find("#what-if").toggleAttribute("open", Boolean(edit || rule() || field("sweep").value));
  showEdit();
  refresh();
  form.hidden = false;
}

/** The importer's tab is still sending it as this one opens. @param {string} key */
export async function expectEdit(key) {
  find("#what-if").toggleAttribute("open", true);
  find("#edit").replaceChildren(element("p", { role: "status" }, "Reading the sheet…"));
  find("#start").disabled = true;
  try {
    for (let waits = 0; waits < EDIT_WAITS; waits++) {
      const response = await request(`/ui/simulate/edit/${encodeURIComponent(key)}`, {}, false);
      if (response.ok) return takeEdit(await response.json());
      await new Promise((done) => setTimeout(done, WAIT_MS));
    }
    throw new Declined("The edited sheet didn’t arrive. Choose it here.");
  } finally {
    find("#start").disabled = false;
    showEdit();
  }
}

form.addEventListener("input", ({ target }) => {
  const changed = /** @type {Record<string, () => void>} */ ({ game: showGame, deck: showSweeps, rule: showRule, sweep: suggestRange });
  changed[/** @type {HTMLInputElement} */ (target).name]?.();
  refresh();
});
