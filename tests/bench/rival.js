/** A minimal game on boardgame.io, which stores nothing. Prints its port. */
const { Server } = require("boardgame.io/server");

const game = {
  name: "life",
  setup: () => ({ life: 0 }),
  moves: { gain: (/** @type {{G: {life: number}}} */ { G }) => void (G.life += 1) },
};
const server = Server({ games: [game], origins: [] });
const listening = server.app.listen;
// It takes no host, and would listen on every interface.
server.app.listen = (/** @type {number} */ port, /** @type {() => void} */ done) => listening.call(server.app, port, "127.0.0.1", done);
server.run(0).then((/** @type {any} */ { appServer }) => console.log(`port ${appServer.address().port}`));
