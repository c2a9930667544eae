/** Shows what cards were read as, and keeps that in step with what is being typed. */

import { Declined } from "../shared/api.js";
import { element } from "../shared/dom.js";

/** @typedef {{text: string, read_as?: string, trouble?: string, word?: [number, number]}} Sentence */
/** @typedef {{name: string, automated: boolean, scripted: boolean, sentences: Sentence[]}} Reading */

const PAUSE_MS = 250;
const AT_A_TIME = 100;

/** @param {Sentence} sentence @param {boolean} [quoted] with the text of one that runs, too */
export function drawSentence({ text, read_as, trouble, word }, quoted = false) {
  if (read_as) return element("li", { class: "runs" }, quoted && element("small", {}, text), element("span", {}, element("b", {}, "Read as: "), read_as));
  // The table counts characters, and a string's own indices count an emoji twice.
  const letters = [...text];
  const part = (/** @type {number} */ from, /** @type {number | undefined} */ to = undefined) => letters.slice(from, to).join("");
  const marked = word ? [part(0, word[0]), element("mark", {}, part(...word) || " … "), part(word[1])] : [text];
  const why = element("span", {}, element("b", {}, "By hand: "), trouble ?? "the table is reminded of it");
  return element("li", { class: "by-hand" }, element("span", {}, ...marked), why);
}

/** Those that don't run come first. @param {Reading[]} readings @param {number} total with the cards that have no text */
export function drawReadings(readings, total) {
  const [running, others] = [true, false].map((wanted) => readings.filter((each) => each.automated === wanted));
  const count = total - others.length;
  const title = others.length ? `${count} of ${total} ${total > 1 ? "cards run" : "card runs"}` : total > 1 ? `All ${total} cards run` : "The card runs";
  return element(
    "section",
    { class: "readings", "aria-label": "What the cards were read as" },
    element("h3", {}, title),
    cardList(`Not fully automated (${others.length}); these still play`, others, others.length <= 10),
    cardList(`What the ${others.length ? "others" : "cards"} were read as (${running.length})`, running, running.length <= 10),
  );
}

/** @param {string} title @param {Reading[]} readings @param {boolean} open */
function cardList(title, readings, open) {
  const list = element("div", { class: "stack" });
  const more = element("button", { type: "button", click: extend }, "Show more");
  function extend() {
    for (const { name, scripted, sentences } of readings.slice(list.children.length, list.children.length + AT_A_TIME)) {
      const source = scripted && element("small", {}, "From “Runs as”, in place of the effect:");
      list.append(element("div", {}, element("b", {}, name), source, element("ul", { class: "sentences" }, ...sentences.map((each) => drawSentence(each, true)))));
    }
    more.hidden = list.children.length === readings.length;
  }
  extend();
  return readings.length > 0 && element("details", { open }, element("summary", {}, title), list, more);
}

/**
 * One request is on its way at a time, and only the answer to what is typed now is ever drawn.
 * Until it comes, the place is marked busy.
 * @param {HTMLElement} place
 * @param {() => Promise<(Node | boolean | null)[]>} read asks about the form as it is now
 * @returns {() => void} to call whenever the form changes
 */
export function asYouType(place, read) {
  let [edits, timer, asking] = [0, 0, false];
  async function ask() {
    if (asking || !place.isConnected) return;
    const mine = edits;
    asking = true;
    const content = await read().catch((error) => [element("small", {}, error instanceof Declined ? error.message : "The table didn’t answer, so this isn’t checked.")]);
    asking = false;
    if (mine !== edits) return later();
    place.replaceChildren(...content.flatMap((node) => (node instanceof Node ? node : [])));
    place.removeAttribute("aria-busy");
  }
  function later() {
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE_MS);
  }
  return () => {
    edits++;
    place.setAttribute("aria-busy", "true");
    later();
  };
}
