/** Ordering a PDF or pictures, following the job, and fetching its file. */

import { call, get } from "../shared/api.js";
import { element, select, toggle } from "../shared/dom.js";
import { findings, form, textField } from "../shared/forms.js";
import { closeSheet, guarded, openSheet, sameSheet } from "../shared/bottom_sheet.js";

/** @typedef {import("../shared/types.js").Game} Game */
/** @typedef {{name: string, title: string, advice: string, game: string, time: number, size: number, fetched: boolean, warnings: string[], address: string}} Made */
/** @typedef {{label: string, order: object, missing?: any[]}} Source */

const POLL_MS = 300;
const CARDS = ["paper", "changed", "bleed", "backs"];
/** What each is ordered as, and the options that it has. @type {Record<string, [string, object, string[]]>} */
const STYLES = {
  colour: ["Cards, in colour", {}, CARDS],
  ink: ["Cards, saving ink", { ink_saving: true }, CARDS],
  camera: ["Cards for a camera, in colour", { camera: true }, CARDS],
  cameraInk: ["Cards for a camera, saving ink", { camera: true, ink_saving: true }, CARDS],
  stickers: ["Stickers for a camera", { camera: true, labels: true }, ["paper", "changed"]],
  qr: ["QR labels", { labels: true }, ["paper", "changed"]],
  bars: ["Barcode labels", { labels: true, barcode: true }, ["paper", "changed"]],
  png: ["A PNG for each card", { output: "png" }, ["bleed"]],
  tts: ["Tabletop Simulator deck sheets", { output: "tts" }, []],
};

/** @param {Game} game @param {string} deck @param {[string, string][]} sheets @returns {Source[]} */
function sourcesOf(game, deck, sheets) {
  const decks = game.decks.map(({ name, missing }) => ({ label: `Deck: ${name}`, order: { deck: name }, missing }));
  if (deck) return [decks.find((each) => each.order.deck === deck) ?? { label: `Deck: ${deck}`, order: { deck } }];
  const all = game.cards.some((card) => !card.example) ? [{ label: `All my ${game.title} cards`, order: {} }] : [];
  return [...all, ...sheets.filter(([of]) => of === game.name).map(([, sheet]) => ({ label: `Sheet: ${sheet}`, order: { sheet } })), ...decks];
}

export const openPrinter = guarded(async (/** @type {Game} */ { name }, /** @type {string} */ deck) => {
  /** @type {[{sheets: [string, string][], running: ?{token: string, title: string}, files: Made[]}, Game[]]} */
  const [{ sheets, running, files }, games] = await Promise.all([get("/ui/print"), get("/ui/games")]);
  const sources = sourcesOf(games.filter((game) => game.name === name)[0], deck, sheets);
  const earlier = files.filter((file) => file.game === name);
  openSheet(
    "Print",
    running && element("button", { click: () => guarded(follow)(running.token) }, `Being made: ${running.title}`),
    orderForm(name, sources),
    element("a", { class: "button", href: "/camera" }, "Mats for a camera"),
    earlier.length > 0 && element("div", { class: "stack" }, element("h3", {}, "Made earlier"), ...earlier.map(fileButton)),
  );
});

/** @param {string} game @param {Source[]} sources */
function orderForm(game, sources) {
  const papers = [["a4", "A4"], ["letter", "Letter"]];
  const millimetres = { type: "number", min: -5, max: 5, step: 0.1, placeholder: "0" };
  const options = {
    paper: select("paper", "Paper", /-(US|CA|MX)$/.test(navigator.language) ? papers.reverse() : papers),
    changed: toggle("changed", "Only cards that changed since they were printed"),
    bleed: toggle("bleed", "3 mm bleed"),
    backs: toggle("backs", "Backs, to print two-sided"),
  };
  const shift = element(
    "details",
    {},
    element("summary", {}, "If the backs don’t line up"),
    element("div", { class: "pair" }, textField("right", "Move right (mm)", millimetres), textField("down", "Move down (mm)", millimetres)),
  );
  const leftOut = element("div", { role: "status" });
  const submit = element("button", { class: "primary" });
  const read = () => {
    const typed = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(made)));
    const [, layout, offered] = STYLES[typed.style];
    const on = (/** @type {string} */ option) => offered.includes(option) && option in typed;
    return { typed, layout, offered, on, source: sources[Number(typed.source)] };
  };
  function draw() {
    const { offered, on, source } = read();
    for (const [option, field] of Object.entries(options)) field.hidden = !offered.includes(option);
    shift.hidden = !on("backs");
    for (const field of shift.querySelectorAll("input")) field.disabled = !on("backs");
    submit.textContent = offered.includes("paper") ? "Make the PDF" : "Make the pictures";
    const gone = (source.missing ?? []).map((card) => `${card.copies} × ${card.name}`);
    leftOut.replaceChildren(findings("No longer in the library, so left out", gone, true) ?? "");
    leftOut.hidden = !gone.length;
  }
  async function order() {
    const { typed, layout, on, source } = read();
    const chosen = { paper: typed.paper, changed: on("changed"), bleed: on("bleed"), backs: on("backs") };
    const moved = [typed.right, typed.down].map((each) => Number(each ?? 0));
    const same = sameSheet();
    const { token } = await call("POST", "/ui/print", { game, ...source.order, ...layout, ...chosen, shift: moved });
    if (same()) await follow(token);
  }
  const made = form(
    order,
    select("source", "What", sources.map(({ label }, index) => [`${index}`, label])),
    leftOut,
    select("style", "As", Object.entries(STYLES).map(([style, [label]]) => [style, label])),
    ...Object.values(options),
    shift,
    submit,
  );
  made.toggleAttribute("data-no-ask");
  made.addEventListener("change", draw);
  draw();
  return made;
}

/** @param {string} token */
async function follow(token) {
  const bar = element("progress", { "aria-label": "Cards drawn" });
  const count = element("p");
  openSheet("Drawing the cards", bar, count, element("small", {}, "You can close this. The file will wait under Print."));
  const same = sameSheet();
  while (same()) {
    const { done, total, file } = await get(`/ui/print/${token}`).catch((error) => {
      if (same()) closeSheet();
      throw error;
    });
    if (file) return void (same() && offer(file));
    Object.assign(bar, { max: total, value: done });
    count.textContent = `${done} of ${total}`;
    await new Promise((wake) => setTimeout(wake, POLL_MS));
  }
}

/** @param {Made} file */
function offer(file) {
  const pdf = file.name.endsWith(".pdf");
  openSheet(
    pdf ? "The PDF is ready" : "The pictures are ready",
    element("p", {}, file.advice),
    findings("Look out", file.warnings, true),
    element("a", { class: "button", href: file.address, download: file.name }, pdf ? "Download the PDF" : "Download the zip"),
    element("small", {}, "If the browser calls the download insecure, choose Keep. You can fetch it again under Print."),
  );
}

/** @param {Made} file */
function fileButton(file) {
  const when = new Date(file.time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const about = [when, `${(Math.ceil(file.size / 1e5) / 10).toFixed(1)} MB`, !file.fetched && "not downloaded yet"].filter(Boolean).join(" · ");
  return element("button", { class: "card", "data-colour": "", click: () => offer(file) }, element("b", {}, file.title), element("small", {}, about));
}
