/** Shows the job that has the readers: binding tags, or listing a pile. */

import { call } from "../shared/api.js";
import { CAMERA, element, fileButton, find, redraw } from "../shared/dom.js";
import { carefulButton, changed } from "../shared/forms.js";
import { guarded } from "../shared/bottom_sheet.js";

/** @type {Record<string, string>} */
const LABELS = { rebind: "Rebind it", skip: "Skip", undo: "Undo", finish: "Done", cancel: "Discard" };

const step = guarded((/** @type {string} */ name) => call("POST", "/ui/scan-job", { step: name }));
const photograph = guarded(async (/** @type {File} */ photo) => {
  const { code } = await call("POST", "/ui/photo", photo);
  await call("POST", "/ui/scan-job", { step: "scan", code });
});

/** @param {string} name */
function stepButton(name) {
  if (name === "cancel") return carefulButton(LABELS[name], () => step(name));
  return element("button", { class: name === "finish" && "primary", click: () => step(name) }, LABELS[name]);
}

/** @param {?import("../shared/types.js").Progress} job */
export function showScanJob(job) {
  const panel = find("#scan-job");
  if (!job && !panel.hidden) changed();
  panel.hidden = !job;
  if (!job) return;
  redraw(panel, job, () => [
    element("small", {}, job.title),
    element("h2", {}, job.headline),
    element("p", { class: job.warning && "error" }, job.note || "Show it to either reader."),
    element(
      "div",
      { class: "buttons" },
      ...job.steps.map(stepButton),
      fileButton("Photo", CAMERA, photograph),
    ),
  ]);
}
