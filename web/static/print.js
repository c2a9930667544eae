/** Ordering a PDF, and following it until it is ready. */

import { Declined, call, get } from "./api.js";
import { element, select, toggle } from "./dom.js";
import { downloadLink, findings, form } from "./forms.js";
import { guarded, openSheet } from "./sheet.js";

const POLL_MS = 300;

export const openPrinter = guarded(async (/** @type {import("./types.js").Game} */ game, /** @type {string} */ deck) => {
  /** @type {[string, string][]} */
  const sheets = (await get("/ui/print/sheets")).filter((/** @type {string[]} */ [of]) => of === game.name);
  const own = game.cards.some((card) => !card.example);
  /** @type {[object, string][]} */
  const sources = deck ? [[{ deck }, `Deck: ${deck}`]] : [];
  if (!deck && own) sources.push([{}, `All my ${game.title} cards`]);
  if (!deck) sources.push(...sheets.map(([, sheet]) => /** @type {[object, string]} */ ([{ sheet }, `Sheet: ${sheet}`])));
  if (!deck) sources.push(...game.decks.map(({ name }) => /** @type {[object, string]} */ ([{ deck: name }, `Deck: ${name}`])));
  const papers = [["a4", "A4"], ["letter", "Letter"]];
  /** @param {Record<string, string>} chosen */
  const order = ({ source, paper, style, changed }) => {
    const layout = { paper, ink_saving: style === "ink", labels: style === "qr" || style === "bars", barcode: style === "bars" };
    return print({ game: game.name, ...sources[Number(source)][0], changed: Boolean(changed), ...layout });
  };
  openSheet(
    "Print",
    form(
      order,
      select("source", "What", sources.map(([, label], index) => [`${index}`, label])),
      toggle("changed", "Only cards that changed since they were printed"),
      select("style", "As", [["", "Cards, in colour"], ["ink", "Cards, saving ink"], ["qr", "QR labels"], ["bars", "Barcode labels"]]),
      select("paper", "Paper", /-(US|CA|MX)$/.test(navigator.language) ? papers.reverse() : papers),
      element("button", { class: "primary" }, "Make the PDF"),
    ),
  );
});

/** @param {object} order */
async function print(order) {
  let job = await call("POST", "/ui/print", order);
  const bar = element("progress", { max: job.total, "aria-label": "Copies drawn" });
  const count = element("p");
  openSheet("Making the PDF", bar, count);
  while (!job.ready) {
    if (job.failure) throw new Declined(job.failure);
    bar.value = job.done;
    count.textContent = `${job.done} of ${job.total}`;
    await new Promise((done) => setTimeout(done, POLL_MS));
    job = await get("/ui/print");
  }
  const link = downloadLink(await call("POST", "/ui/print/pdf"), "cards.pdf", "Download the PDF");
  openSheet("The PDF is ready", element("p", {}, "Print it at 100%, not “fit to page”."), findings("Look out", job.warnings, true), link);
}
