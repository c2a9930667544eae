/** Follows a stream of server-sent events through sleep, lost Wi-Fi and restarts. */

import { NotJoined, request } from "./api.js";
import { find } from "./dom.js";

const SILENCE_MS = 25000; // the table sends a heartbeat every 10 s
const RETRY_MS = 1000;

/**
 * EventSource can't send the join code, and on iOS dies without a word, so this reads the stream itself.
 * @param {string} path
 * @param {(data: any) => void} show
 * @param {string} [pollPath] where to get the same data while the table has no stream to spare
 */
export async function follow(path, show, pollPath) {
  let stream = new AbortController();
  let wake = () => {};
  // A browser has only six connections to a host, so a hidden tab gives its own up.
  for (const name of ["visibilitychange", "online", "offline"]) {
    addEventListener(name, () => (stream.abort(), wake()), true);
  }
  /** @param {unknown} data */
  const arrived = (data) => {
    find("#offline").hidden = true;
    show(data);
  };

  for (;;) {
    stream = new AbortController();
    try {
      // So that a phone that wakes never passes an old table off as the present one.
      if (document.hidden) throw new Error("Asleep");
      await listen(path, arrived, stream, pollPath);
    } catch (error) {
      if (error instanceof NotJoined) return void location.assign("/");
      find("#offline").hidden = false;
    }
    await new Promise((done) => {
      wake = () => done(null);
      setTimeout(wake, RETRY_MS);
    });
  }
}

/**
 * @param {string} path
 * @param {(data: unknown) => void} arrived
 * @param {AbortController} stream
 * @param {string} [pollPath]
 */
async function listen(path, arrived, stream, pollPath) {
  let watchdog = setTimeout(() => stream.abort(), SILENCE_MS);
  try {
    const response = await request(path, { signal: stream.signal }, false);
    if (response.status === 503 && pollPath) return arrived(await (await request(pollPath)).json());
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    let unread = "";
    for (;;) {
      const { value, done } = await reader.read();
      if (done) throw new Error("The table closed the stream");
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stream.abort(), SILENCE_MS);
      const events = (unread + decoder.decode(value, { stream: true })).split("\n\n");
      unread = events.pop() ?? "";
      const newest = events.filter((event) => event.startsWith("data: ")).pop();
      if (newest) arrived(JSON.parse(newest.slice("data: ".length)));
    }
  } finally {
    clearTimeout(watchdog);
  }
}
