// boardgame.io at its fastest: patches, memory, and no undo, log, credentials or heartbeat.

import { ActivePlayers } from "boardgame.io/dist/cjs/core.js";
import { Server, SocketIO } from "boardgame.io/dist/cjs/server.js";
import { newState, play } from "./game.js";

const A_DAY = 86_400_000;

const game = {
  name: "heist",
  deltaState: true,
  disableUndo: true,
  setup: newState,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    play: {
      move: ({ G }, command) => play(G, (shelf, id) => G[shelf][id], command),
      client: false,
      ignoreStaleStateID: true,
      noLimit: true,
    },
  },
};

const transport = new SocketIO({ socketOpts: { pingInterval: A_DAY, perMessageDeflate: false } });
const server = Server({ games: [game], origins: false, transport });
// Given a log entry, the store copies the match's whole log.
const setState = server.db.setState.bind(server.db);
server.db.setState = (match, state) => setState(match, state);

const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
console.log(`Serving at http://127.0.0.1:${appServer.address().port}`);
