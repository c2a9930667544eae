/** Sends the host's changes to the night. The page is redrawn from the stream. */

import { call } from "../shared/api.js";
import { closeSheet, sameSheet } from "../shared/bottom_sheet.js";

/** @param {string} what @param {object} [details] see companion/night/changes.py */
export async function change(what, details = {}) {
  const same = sameSheet();
  await call("POST", "/ui/night", { do: what, ...details });
  if (same()) closeSheet();
}
