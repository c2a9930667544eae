/** Keeps the screen on while the table is in use. Plain http has no wake lock, but a playing video holds one. */

import { element } from "./dom.js";

const IDLE_MS = 30 * 60_000; // so that a forgotten phone does sleep
const REWIND_AFTER_S = 5;
// Chromium counts a muted video that fills the screen, which leaves music playing. The others want sound, so it has a silent track.
const NEEDS_SOUND = navigator.vendor !== "Google Inc.";

const video = element("video", { id: "awake", src: "/static/shared/keep_awake.mp4", preload: "none", playsinline: true, disableremoteplayback: true, "aria-hidden": "true", tabindex: -1 });
video.muted = !NEEDS_SOUND;
// WebKit lets the screen sleep under a video with `loop`.
video.addEventListener("timeupdate", () => video.currentTime > REWIND_AFTER_S && (video.currentTime = 0));

/** @type {?WakeLockSentinel} */
let lock = null;
let inUse = false;
let idle = 0;

export function awakeAllowed() {
  try {
    return !localStorage.getItem("sleep");
  } catch {
    return !("sleep" in video.dataset);
  }
}

/** @param {boolean} allowed */
export function allowAwake(allowed) {
  video.toggleAttribute("data-sleep", !allowed);
  try {
    localStorage.setItem("sleep", allowed ? "" : "yes");
  } catch {
    // With storage off, the choice lasts as long as the page.
  }
  update();
}

async function update() {
  if (!inUse || document.hidden || !awakeAllowed()) {
    video.pause();
    return lock?.release();
  }
  if (navigator.wakeLock) {
    if (lock && !lock.released) return;
    const granted = await navigator.wakeLock.request("screen").catch(() => null);
    if (lock && !lock.released) return granted?.release();
    if ((lock = granted)) return;
  }
  if (!video.isConnected) document.body.append(video);
  // Refused until the first tap, which comes back here.
  if (video.paused) video.play().catch(() => {});
}

/** Call it whenever the table changes. */
export function stayAwake() {
  inUse = true;
  clearTimeout(idle);
  idle = setTimeout(() => ((inUse = false), update()), IDLE_MS);
  update();
}

for (const name of ["click", "touchend", "keydown", "visibilitychange"]) addEventListener(name, () => idle && stayAwake(), true);
