import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import jsonPatch from "fast-json-patch";
import { Client, post, socketIoAt } from "./client.js";

export { script, sessionZero } from "./ninthbox-script.js";

const PLAYERS = ["Ana", "Bo", "Cy", "Dee", "Eli"];

/** It puts off parsing until it is asked what it holds, which is mostly after the timing. */
class NinthBoxClient extends Client {
  /** @type {Buffer[]} */
  #unread = [];
  #held = { view: null, lastLine: null };
  #publicLines = 0;
  #welcomed = false;

  constructor(auth) {
    super();
    this.auth = auth;
  }

  /** @param {Buffer} message */
  read(message) {
    const start = message.toString("latin1", 0, 6);
    if (start === '42["up' || start === '42["sn') {
      this.#unread.push(message);
      if (this.#welcomed) this.updated(message);
      else this.welcome();
      this.#welcomed = true;
    } else if (start.startsWith("43")) {
      this.answered(JSON.parse(message.subarray(message.indexOf("[")))[0]);
    } else if (start.startsWith("0")) {
      this.socket.send(`40${JSON.stringify(this.auth)}`);
    } else if (start === "2") {
      this.socket.send("3");
    } else if (start.startsWith("44")) {
      throw new Error(`A key was refused: ${message}`);
    }
  }

  async send(name, args) {
    this.socket.send(`421${JSON.stringify(["command", { id: randomUUID(), name, args }])}`);
    const answer = await new Promise((resolve) => {
      this.answered = resolve;
    });
    if (!answer.ok) throw new Error(`${name} ${JSON.stringify(args)} failed: ${answer.message}`);
  }

  get held() {
    for (const message of this.#unread.splice(0)) {
      const [, { view, patch, lines }] = JSON.parse(message.toString("utf8", 2));
      this.#held.view = view ?? jsonPatch.applyPatch(this.#held.view, patch).newDocument;
      this.#held.lastLine = lines.at(-1)?.id ?? this.#held.lastLine;
      if (patch) this.#publicLines += lines.filter((line) => !line.private).length;
    }
    return this.#held;
  }

  /** A spectator's update may hold several moves, so lines are counted in place of updates. */
  progress() {
    return this.held && this.#publicLines;
  }

  /** @param {NinthBoxClient} newcomer */
  agreesWith(newcomer) {
    return isDeepStrictEqual(this.held, newcomer.held);
  }
}

/** @type {(url: string, auth: {table: string, key: string}) => Promise<Client>} */
export const join = (url, auth) => new NinthBoxClient(auth).open(socketIoAt(url));

/** @param {string} url */
export async function create(url) {
  const { table, keys } = await post(`${url}/api/tables`, { name: "The Salt Jackals" });
  const seats = [{ table, key: keys.gm }];
  for (const name of PLAYERS) {
    const { key } = await post(`${url}/api/tables/${table}/seats`, { name }, keys.invite);
    seats.push({ table, key });
  }
  return { seats, watch: { table, key: keys.watch } };
}
