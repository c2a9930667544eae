/** Talks to the table, asking for the join code when it is wanted. */

import { ask, find } from "./dom.js";

const RETRIES = 3;
const PATIENCE_MS = 5000;
let code = "";

/** A scanned QR code brings the join code after the #. It leaves the address bar, which gets shared. */
function takeCode() {
  if (!location.hash) return;
  keep(location.hash.slice(1).replace(/[^\w.~-]/g, ""));
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} given */
function keep(given) {
  code = given;
  try {
    localStorage.setItem("code", code);
  } catch {
    // With storage off, the code lasts as long as the page.
  }
}

try {
  code = localStorage.getItem("code") ?? "";
} catch {
  // As above.
}
takeCode();
addEventListener("hashchange", takeCode);

export class NotJoined extends Error {}
export class Declined extends Error {}

/** For the catch of a page that is empty without the join code. @param {unknown} error @returns {never} */
export function leaveIfNotJoined(error) {
  if (error instanceof NotJoined) location.assign("/");
  throw error;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @param {boolean} [timed] false for a stream
 */
export async function request(path, options = {}, timed = true) {
  for (;;) {
    const sent = code;
    const headers = { Authorization: `Bearer ${sent}`, "Content-Type": "application/json" };
    const response = await fetch(path, { ...(timed && { signal: AbortSignal.timeout(PATIENCE_MS) }), ...options, headers });
    const token = response.headers.get("Join-Token");
    if (token && token !== code && sent === code) keep(token);
    if (response.status !== 401 && response.status !== 429) return response;
    if (sent !== code) continue;
    const wrong = /^[0-9a-f]{32}$/.test(code) ? "The code has changed." : code && `“${code}” isn’t this table’s code.`;
    find("#join .error").textContent = response.status === 429 ? (await response.json()).message : wrong;
    if (!(await ask(find("#join")))) throw new NotJoined();
    keep(find("#join input").value.trim());
  }
}

/**
 * Throws Declined with the table's reason. Nothing here is timed, as an import on a Pi takes its time.
 * @param {string} method
 * @param {string} path
 * @param {Blob | object} [content] a file, or what to send as JSON
 */
export async function call(method, path, content) {
  const response = await request(path, { method, body: content instanceof Blob ? content : JSON.stringify(content) }, false);
  if (!response.ok) throw new Declined((await response.json().catch(() => ({}))).message ?? response.statusText);
  return response.headers.get("Content-Type")?.includes("json") ? response.json() : response.blob();
}

export const uniqueId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {string} path */
export const get = (path) => call("GET", path);

/**
 * Every try has the same id, so the table applies it once however many get through.
 * @param {string[]} commands
 * @param {number} [seen]
 * @param {string} [burst] taps that share it are undone together
 * @returns {Promise<import("./types.js").Reply>}
 */
export async function post(commands, seen, burst) {
  const body = JSON.stringify({ commands, seen, burst, id: uniqueId() });
  for (let tries = 1; ; tries++) {
    try {
      return await (await request("/api/commands", { method: "POST", body })).json();
    } catch (error) {
      if (error instanceof NotJoined) throw error;
      if (tries === RETRIES) return { ok: false, message: "The table didn’t answer. Check the log once you are back online." };
      await new Promise((done) => setTimeout(done, 400));
    }
  }
}
