/** Follows a stream of server-sent events through sleep, lost Wi-Fi and restarts. */

import { BASE, NotJoined, request, streamAddress } from "./api.js";
import { find } from "./dom.js";

const CONNECT_MS = 5000;
const SILENCE_MS = 25000; // the table sends a heartbeat every 10 s
const RETRY_MS = 1000;

/**
 * It uses EventSource, since WebKit holds back the last chunk of a stream that is read with fetch.
 * @param {string} path
 * @param {(data: any) => void} show
 * @param {string} [pollPath] has the same data, for when the table has no stream to spare. Without one, the stream is taken to need the join code.
 */
export async function follow(path, show, pollPath) {
  let interrupt = () => {};
  // A browser has only six connections to a host, so a hidden tab gives its own up.
  for (const name of ["visibilitychange", "online", "offline"]) addEventListener(name, () => interrupt(), true);
  /** @param {unknown} data */
  const arrived = (data) => {
    find("#offline").hidden = true;
    show(data);
  };

  /** EventSource can die without a word, so we reconnect it ourselves. @param {string} address @returns {Promise<boolean>} whether it ever spoke */
  const listen = (address) =>
    new Promise((ended) => {
      const source = new EventSource(BASE + address);
      let spoke = false;
      const end = () => (clearTimeout(watchdog), source.close(), ended(spoke));
      let watchdog = setTimeout(end, CONNECT_MS);
      const heard = () => {
        spoke = true;
        clearTimeout(watchdog);
        watchdog = setTimeout(end, SILENCE_MS);
      };
      source.addEventListener("heartbeat", heard);
      source.addEventListener("message", ({ data }) => (heard(), arrived(JSON.parse(data))));
      source.addEventListener("error", end);
      interrupt = end;
    });

  for (;;) {
    try {
      // So that a phone that wakes never passes an old table off as the present one.
      if (document.hidden) throw new Error("Asleep");
      if ((await listen(pollPath ? path : await streamAddress(path))) || !pollPath) throw new Error("The stream has ended");
      const polled = await request(pollPath);
      if (!polled.ok) throw new Error(polled.statusText);
      arrived(await polled.json());
    } catch (error) {
      if (error instanceof NotJoined) return void location.assign(`${BASE}/`);
      find("#offline").hidden = false;
    }
    await new Promise((done) => {
      interrupt = () => done(null);
      setTimeout(interrupt, RETRY_MS);
    });
  }
}
