import { randomUUID } from "node:crypto";
import { Client, socketIoAt } from "./client.js";

export { toyScript as script } from "./toy-script.js";

class BoardgameClient extends Client {
  constructor(match, player) {
    super();
    this.match = match;
    this.player = player;
  }

  /** @param {Buffer} message */
  read(message) {
    const start = message.toString("latin1", 0, 17);
    if (start === '42/heist,["patch"') this.updated(message);
    else if (start.startsWith("0")) this.socket.send("40/heist,");
    else if (start.startsWith("40")) this.emit("sync", this.match, this.player, null, 6);
    else if (start.startsWith('42/heist,["sync"')) this.welcome();
  }

  emit(...event) {
    this.socket.send(`42/heist,${JSON.stringify(event)}`);
  }

  send(name, args) {
    const payload = { type: "play", args: [{ name, ...args }], playerID: this.player };
    this.emit("update", { type: "MAKE_MOVE", payload }, this.updates, this.match, this.player);
  }
}

/** @type {(url: string, ticket: {match: string, player: string | null}) => Promise<Client>} */
export const join = (url, { match, player }) =>
  new BoardgameClient(match, player).open(socketIoAt(url));

export async function create() {
  const match = randomUUID();
  const seats = [..."012345"].map((player) => ({ match, player }));
  return { seats, watch: { match, player: null } };
}
