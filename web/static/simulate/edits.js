/** Sends an edited sheet to the simulator, which holds it under a key without importing it. */

import { call, uniqueId } from "../shared/api.js";
import { guarded } from "../shared/bottom_sheet.js";
import { element } from "../shared/dom.js";

/** @typedef {{blob: Blob, name: string, encoding?: string, skip?: string[]}} Upload */

/** @param {Upload} upload @param {string} key */
export function sendEdit({ blob, name, encoding = "", skip = [] }, key) {
  const query = new URLSearchParams([["key", key], ["name", name], ["encoding", encoding], ...skip.map((tab) => ["skip", tab])]);
  return call("POST", `/ui/simulate/edit?${query}`, blob);
}

/** In a tab of its own, so that the preview is still there to be imported. @param {Upload} upload */
export function simulateLink(upload) {
  const key = uniqueId();
  const send = guarded(() => sendEdit(upload, key));
  return element("a", { class: "button", href: `/simulate?edit=${key}`, target: "_blank", click: send, auxclick: send }, "What would this edit do?");
}
