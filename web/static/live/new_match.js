/** The form that starts a match. */

import { stepper, submitOnce, table } from "./actions.js";
import { get } from "../shared/api.js";
import { SEATS, element, quoted, select, toggle } from "../shared/dom.js";
import { guarded, openSheet, openWhenFetched } from "../shared/bottom_sheet.js";

/** @typedef {import("../shared/types.js").Game} Game */
/** @typedef {import("../shared/types.js").Seat} Seat */

export const openSetup = guarded(() =>
  openWhenFetched(get("/ui/games"), (/** @type {Game[]} */ games) => drawSetup(games, games.find((game) => game.name === table.live?.view?.game) ?? games[0], {})),
);

/** @param {Game[]} games @param {Game} game @param {Partial<Record<Seat, string>>} names */
export function drawSetup(games, game, names) {
  const typedNames = () => Object.fromEntries(SEATS.map((seat) => [seat, `${new FormData(form).get(`${seat}.name`)}`]));
  const tabs = games.map((each) => {
    const click = () => drawSetup(games, each, typedNames());
    return element("button", { type: "button", "aria-pressed": `${each === game}`, click }, each.title);
  });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    // If another phone has started a match since this was drawn, the table says so once.
    const seen = drawnFor?.match === table.live?.match ? undefined : drawnFor?.seq;
    submitOnce(form, [command(game, new FormData(form))], seen).then(() => (drawnFor = table.live));
  };
  let drawnFor = table.live;
  const view = table.live?.view;
  const form = element(
    "form",
    { submit, "data-no-ask": true },
    element("div", { class: "pair" }, ...tabs),
    element("div", { class: "pair" }, ...SEATS.map((seat) => seatFields(game, seat, names[seat] ?? view?.seats[seat].name))),
    select("first", "Who goes first", [["coin", "Flip a coin"], ...SEATS.map((seat) => [seat, `Seat ${seat[1]}`])]),
    element("details", {}, element("summary", {}, "House rules"), ...game.rules.map(ruleField)),
    view && !view.winner && element("small", {}, "The running match is kept, and can be resumed from More."),
    element("button", { class: "primary" }, `Start ${game.title}`),
  );
  openSheet("New match", form);
}

/** @param {string} name @param {string} label @param {number} value @param {number} min */
function number(name, label, value, min) {
  return element("label", {}, label, element("input", { type: "number", inputmode: "numeric", name, value, min, required: true }));
}

/** @param {Game} game @param {string} name */
function bringsAvatar(game, name) {
  const copies = game.decks.find((deck) => deck.name === name)?.copies ?? {};
  return game.cards.some((card) => card.kind === game.avatar?.kind && card.id in copies);
}

/** A hidden field that was left empty would stop the form in silence, unless it is disabled too. @param {HTMLFieldSetElement} group @param {boolean} wanted */
const offer = (group, wanted) => Object.assign(group, { hidden: !wanted, disabled: !wanted });

/** @param {Game} game @param {Seat} seat @param {string} [name] */
function seatFields(game, seat, name) {
  const placeholder = seat.toUpperCase();
  const nameInput = element("input", { name: `${seat}.name`, maxlength: 40, placeholder, value: name !== placeholder && name });
  const decks = game.decks.map((deck) => [deck.name, deck.name + (deck.example ? " (example)" : "")]);
  const deck = select(`${seat}.deck`, "Deck", [["", "My own deck"], ...decks]);
  const size = element("fieldset", {}, number(`${seat}.size`, "Cards in it", 40, 0));
  const avatar = element("fieldset", { class: "stack" });
  deck.addEventListener("change", () => {
    const named = deck.querySelector("select")?.value ?? "";
    offer(size, !named);
    offer(avatar, !bringsAvatar(game, named));
  });
  if (game.avatar) {
    const { kind, fields } = game.avatar;
    const cards = game.cards.filter((card) => card.kind === kind).map((card) => [card.id, card.name]);
    const pick = select(`${seat}.avatar`, kind[0].toUpperCase() + kind.slice(1), [["", "Enter its stats"], ...cards]);
    const stats = element("fieldset", { class: "pair" }, ...fields.map((each) => number(`${seat}.${each.key}`, each.label, each.value, each.least)));
    pick.addEventListener("change", () => offer(stats, !pick.querySelector("select")?.value));
    avatar.append(pick, stats);
  }
  return element("fieldset", { class: "stack" }, element("legend", {}, `Seat ${seat[1]}`), element("label", {}, "Name", nameInput), deck, size, avatar);
}

/** @param {import("../shared/types.js").HouseRule} rule */
function ruleField({ name, label, least, default: usual }) {
  if (typeof usual === "number") return stepper({ key: name, label, value: usual, step: 1, least, most: 1e6, remember: false });
  return toggle(name, label, usual);
}

/** @param {Game} game @param {FormData} form */
function command(game, form) {
  const field = (/** @type {string} */ name) => `${form.get(name) ?? ""}`.trim();
  const options = [["first", field("first")]];
  for (const seat of SEATS) {
    const deck = field(`${seat}.deck`);
    options.push([`${seat}.name`, field(`${seat}.name`)], [`${seat}.deck`, deck || field(`${seat}.size`)]);
    if (game.avatar && !bringsAvatar(game, deck)) {
      const stats = game.avatar.fields.map(({ key }) => field(`${seat}.${key}`)).join("/");
      options.push([`${seat}.${game.avatar.kind}`, field(`${seat}.avatar`) || stats]);
    }
  }
  for (const rule of game.rules) {
    const value = typeof rule.default === "number" ? Number(field(rule.name)) : form.has(rule.name);
    if (value !== rule.default) options.push([rule.name, value === true ? "yes" : value === false ? "no" : `${value}`]);
  }
  return ["new", game.name, ...options.filter(([, value]) => value).map(([key, value]) => `${key}=${quoted(value)}`)].join(" ");
}
