// Pig for boardgame.io, in its fastest set-up: in memory, WebSocket only, no undo stack and no credentials.
// Usage: NODE_ENV=production node server.js HOST:PORT
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server, SocketIO } = require("boardgame.io/server");

const TARGET = 100;

/**
 * @typedef {object} Table
 * @property {number[]} scores Banked, by seat.
 * @property {number} total The turn total.
 * @property {number} face The last roll.
 */

/** @type {import("boardgame.io").MoveFn<Table>} */
function roll({ G, random, events }) {
  G.face = random.D6();
  if (G.face === 1) {
    G.total = 0;
    events.endTurn();
  } else {
    G.total += G.face;
  }
}

/** @type {import("boardgame.io").MoveFn<Table>} */
function hold({ G, ctx, events }) {
  if (G.total === 0) return INVALID_MOVE;
  G.scores[ctx.playOrderPos] += G.total;
  G.total = 0;
  events.endTurn();
}

/** @type {import("boardgame.io").Game<Table>} */
const pig = {
  name: "pig",
  disableUndo: true,
  setup: ({ ctx }) => ({ scores: Array(ctx.numPlayers).fill(0), total: 0, face: 0 }),
  moves: { roll, hold, resign: ({ events }) => events.endGame() },
  endIf: ({ G }) => {
    const winner = G.scores.findIndex((score) => score >= TARGET);
    return winner < 0 ? undefined : { winner };
  },
};

const socketOpts = /** @type {import("socket.io").ServerOptions} */ ({ transports: ["websocket"] });
const [host, port] = process.argv[2].split(":");
Server({ games: [pig], origins: false, transport: new SocketIO({ socketOpts }) }).app.listen(Number(port), host);
