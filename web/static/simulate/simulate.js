/** The Simulate page: it starts a run, follows it and shows what it found, or with ?sample one of its matches. */

import { Declined, call, get, leaveIfNotJoined } from "../shared/api.js";
import { guarded } from "../shared/bottom_sheet.js";
import { duration, element, find } from "../shared/dom.js";
import { download } from "../shared/forms.js";
import { drawViewer } from "../history/replay.js";
import { expectEdit, readOrder, showForm } from "./order_form.js";
import { drawResults, drawSample } from "./results.js";

/** @typedef {import("./types.js").Status} Status */

const POLL_MS = 500;
const pause = () => new Promise((done) => setTimeout(done, POLL_MS));
/** @param {string} key */
const addressOf = (key) => `/ui/simulate/runs/${encodeURIComponent(key)}`;

/** @param {Status} status */
function showProgress({ running, done, total, seconds_left: left }) {
  find("#running").hidden = !running;
  find("#start").disabled = running;
  Object.assign(find("progress"), { max: total, value: done });
  const pace = left === null ? "" : `, about ${duration(1000 * left)} left`;
  find("#so-far").textContent = done ? `${done.toLocaleString("en")} of ${total.toLocaleString("en")} matches${pace}` : "Starting…";
}

/** A run goes on without the page, so a phone that sleeps or loses the Wi-Fi just asks again. @param {Status} status */
async function follow(status) {
  const address = addressOf(status.key);
  const watched = status.running;
  find("#results").replaceChildren();
  find("#stop").onclick = guarded(() => call("POST", `${address}/stop`));
  showProgress(status);
  if (watched) find("#running").scrollIntoView({ block: "center" });
  try {
    while (status.running) {
      await pause();
      try {
        showProgress((status = await get(address)));
        find("#offline").hidden = true;
      } catch (error) {
        if (!(error instanceof TypeError)) throw error;
        find("#offline").hidden = false;
      }
    }
  } finally {
    showProgress({ ...status, running: false });
  }
  find("#results").replaceChildren(...drawResults(await get(`${address}/results.json`), status.key, address));
  if (!watched) return;
  find("#results").focus({ preventScroll: true });
  find("#outcome").scrollIntoView({ block: "start" });
}

async function start() {
  find("#start").disabled = true;
  try {
    await follow(await call("POST", "/ui/simulate", readOrder()));
  } catch (error) {
    // Another phone may have started one, which can be watched or stopped from here.
    const { run } = error instanceof Declined ? await get("/ui/simulate") : { run: null };
    if (run?.running) guarded(follow)(run);
    else find("#start").disabled = false;
    throw error;
  }
}

/** @param {string} key @param {number} number */
async function showSample(key, number) {
  const address = `${addressOf(key)}/samples/${number}`;
  const back = element("a", { class: "button", href: "/simulate" }, "Back to the results");
  find("#outcome").hidden = true;
  find("#replay").hidden = false;
  find("#replay").replaceChildren(back);
  /** @type {{sample: import("./types.js").Sample, health: string, steps: import("../shared/types.js").Step[]}} */
  const { sample, health, steps } = await get(address);
  const { parts, go } = drawViewer(address, { names: sample.decks.map((deck, at) => `P${at + 1} ${deck}`), health, steps });
  const exporter = element("button", { click: () => download(`${address}.match`, `simulated-${sample.number}.match`) }, "Export notation");
  find("#replay").replaceChildren(element("div", { class: "panel" }, ...drawSample(sample, "h2")), ...parts, element("div", { class: "tools" }, back, exporter));
  go(0);
}

/** @param {?string} edit the key of a sheet that an import's preview is sending */
async function showPage(edit) {
  /** @type {import("./types.js").Choices} */
  const choices = await get("/ui/simulate");
  await showForm(choices, edit ? undefined : choices.run?.order);
  if (edit) await expectEdit(edit);
  if (choices.run && (choices.run.running || !edit)) await follow(choices.run);
}

find("#order").addEventListener("submit", (event) => {
  event.preventDefault();
  history.replaceState(null, "", location.pathname);
  guarded(start)();
});
const query = new URLSearchParams(location.search);
const run = query.get("run");
guarded(() => (run ? showSample(run, Number(query.get("sample"))) : showPage(query.get("edit"))).catch(leaveIfNotJoined))();
