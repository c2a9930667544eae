/** Talks to the table, asking for the join code when it is wanted. */

import { ask, find } from "./dom.js";

const RETRIES = 3;
const PATIENCE_MS = 5000;
const LOST = { ok: false, message: "The table didn’t answer. Check the log once you are back online." };
/** Where this page's table is: "/t/NAME" for a table for phones, and nothing for the first. */
export const BASE = document.body.dataset.base ?? "";
let code = "";

/** A scanned QR code brings the join code after the #. It leaves the address bar, which gets shared. */
function takeCode() {
  if (!location.hash) return;
  keep(location.hash.slice(1).replace(/[^\w.~-]/g, ""));
  history.replaceState(history.state, "", location.pathname + location.search);
}

/** @param {string} given */
function keep(given) {
  code = given;
  try {
    localStorage.setItem(`code${BASE}`, code);
  } catch {
    // With storage off, the code lasts as long as the page.
  }
}

try {
  // The host's code opens every table.
  code = localStorage.getItem(`code${BASE}`) ?? localStorage.getItem("code") ?? "";
} catch {
  // As above.
}
takeCode();
addEventListener("hashchange", takeCode);

export class NotJoined extends Error {}
export class Declined extends Error {}

/** For the catch of a page that is empty without the join code. @param {unknown} error @returns {never} */
export function leaveIfNotJoined(error) {
  if (error instanceof NotJoined) location.assign(`${BASE}/`);
  throw error;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @param {boolean} [timed] false for a long job
 */
export async function request(path, options = {}, timed = true) {
  for (;;) {
    const sent = code;
    const headers = { Authorization: `Bearer ${sent}`, "Content-Type": "application/json" };
    const patience = new AbortController();
    if (timed) setTimeout(() => patience.abort(), PATIENCE_MS);
    const response = await fetch(BASE + path, { signal: patience.signal, ...options, headers });
    const token = response.headers.get("Join-Token");
    if (token && token !== code && sent === code) keep(token);
    if (response.status !== 401 && response.status !== 429) return response;
    if (sent !== code) continue;
    const wrong = /^[0-9a-f]{32}$/.test(code) ? "The code has changed." : code && `“${code}” isn’t this table’s code.`;
    find("#join .error").textContent = response.status === 429 ? "Too many wrong codes. Wait a minute." : wrong;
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

export const hasCode = () => Boolean(code);

/** EventSource can't send a header, so this joins first and puts the token that it earns in the address. @param {string} path */
export async function streamAddress(path) {
  const response = await request(path, { method: "HEAD" });
  return `${path}?token=${response.headers.get("Join-Token")}`;
}

export const uniqueId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {string} path */
export const get = (path) => call("GET", path);

/** Tells the table that a person pressed this, and on which page. */
const device = uniqueId();
/** @type {?Promise<import("./types.js").Reply>} the answer to the last command that is on its way */
let last = null;

export const isSending = () => last !== null;

/**
 * Commands go one after another, in the order tapped. If one is lost, so are those that wait behind it.
 * @param {string[]} commands
 * @param {number} [seen]
 * @param {string} [burst] taps that share it are undone together
 */
export async function post(commands, seen, burst) {
  const body = JSON.stringify({ commands, seen, burst, device, id: uniqueId() });
  const mine = (last = last ? last.then((before) => (before === LOST ? LOST : deliver(body))) : deliver(body));
  try {
    return await mine;
  } finally {
    if (last === mine) last = null;
  }
}

/**
 * Every try has the same id, so the table applies it once however many get through.
 * @param {string} body
 * @returns {Promise<import("./types.js").Reply>}
 */
async function deliver(body) {
  for (let tries = 1; ; tries++) {
    try {
      return await (await request("/api/commands", { method: "POST", body })).json();
    } catch (error) {
      if (error instanceof NotJoined) throw error;
      if (tries === RETRIES) return LOST;
      await new Promise((done) => setTimeout(done, 400));
    }
  }
}
