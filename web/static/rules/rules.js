/** The rules page: searching it, and marking the house rules of the match on the table. */

import { element, find } from "../shared/dom.js";

/** @type {HTMLInputElement} */
const search = find("#search input");

/** Without case, accents, apostrophes or punctuation, and with British and American spellings alike. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’‘ʼ`]/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .replace(/([iy])z/g, "$1s")
    .replace(/(\w{3})our/g, "$1or");

/** So that “paralyze” finds Paralysis, and “resting” finds rested. @param {string} word */
const stem = (word) => word.replace(/^(\D{4,}?)(ing|ed|ies|es|is|s|e|y)$/, "$1");

/** All but its field names, which every entry has. @param {Element} part */
const wording = (part) => (part.matches("article") ? [...part.querySelectorAll(".title, dd")] : [part]).map((each) => each.textContent);

function narrow() {
  const words = plain(search.value).split(" ").filter(Boolean);
  let found = 0;
  for (const section of document.querySelectorAll("section")) {
    const before = found;
    /** @type {?HTMLElement} */
    let heading = null;
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (section.querySelectorAll(":scope > :not(h2)"))) {
      if (part.matches("h3")) {
        heading = Object.assign(part, { hidden: words.length > 0 });
        continue;
      }
      const text = plain(["", section.querySelector("h2")?.textContent, heading?.textContent, ...wording(part)].join(" "));
      part.hidden = !words.every((word) => text.includes(word) || text.includes(` ${stem(word)}`));
      if (part.hidden) continue;
      found++;
      if (heading) heading.hidden = false;
    }
    section.hidden = found === before;
  }
  find("#search p").textContent = words.length ? `${found || "Nothing"} found` : "";
}

async function markHouseRules() {
  /** @type {import("../shared/types.js").Live} */
  const { view, house_rules: rules } = await (await fetch(`${document.body.dataset.base}/ui/live`)).json();
  const changed = Object.entries(rules ?? {});
  for (const mark of document.querySelectorAll("mark")) mark.remove();
  for (const [name, value] of changed) find(`#${name} .title`)?.append(element("mark", {}, `In force: ${value}`));
  const links = changed.flatMap(([name, value]) => [element("a", { href: `#${name}` }, `${name} = ${value}`), " "]);
  find("#in-force").hidden = !view;
  find("#in-force").replaceChildren(`This ${view?.title} match has ${links.length ? "house rules: " : "no house rules."}`, ...links);
}

search.addEventListener("input", narrow);
addEventListener("hashchange", () => {
  search.value = "";
  narrow();
  document.querySelector(":target")?.scrollIntoView();
});
// The rules are worth reading without the table, so a failure here is let pass.
const refresh = () => document.hidden || markHouseRules().catch(() => {});
document.addEventListener("visibilitychange", refresh);
refresh();
