// Colyseus, in memory and with no heartbeat, sending one patch for each command.

import { createServer } from "node:http";
import { Room, Server } from "@colyseus/core";
import { Encoder, schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { newState, play } from "./game.js";

const SHELVES = ["characters", "clocks", "factions"];
Encoder.BUFFER_SIZE = 32 * 1024;

/** @param {Record<string, string | number>} example */
function schemaLike(example) {
  return schema(Object.fromEntries(Object.keys(example).map((key) => [key, typeof example[key]])));
}

const example = newState();
const [Card, Line] = [example.card, example.line].map(schemaLike);
const Pieces = Object.fromEntries(SHELVES.map((shelf) => [shelf, schemaLike(example[shelf].n0)]));
const State = schema({
  rules: "string",
  card: Card,
  line: Line,
  ...Object.fromEntries(SHELVES.map((shelf) => [shelf, { map: Pieces[shelf] }])),
});

class Heist extends Room {
  onCreate() {
    const first = newState();
    const state = new State();
    state.rules = first.rules;
    state.card = new Card().assign(first.card);
    state.line = new Line().assign(first.line);
    for (const shelf of SHELVES) {
      for (const [id, piece] of Object.entries(first[shelf])) {
        state[shelf].set(id, new Pieces[shelf]().assign(piece));
      }
    }
    this.state = state;
    this.patchRate = null;
    const find = (shelf, id) => state[shelf].get(id);
    this.onMessage(0, (_client, command) => {
      play(state, find, command);
      this.broadcastPatch();
    });
  }
}

const http = createServer();
const transport = new WebSocketTransport({ server: http, pingInterval: 0 });
const server = new Server({ transport, greet: false });
server.define("heist", Heist);
await server.listen(0, "127.0.0.1");
console.log(`Serving at http://127.0.0.1:${http.address().port}`);
