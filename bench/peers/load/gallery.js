// A table's spectators. They run in a process of low priority, so that reading their sockets
// does not delay the timing of the players'.

import { fork } from "node:child_process";
import { once } from "node:events";
import { setPriority } from "node:os";
import { patiently } from "./waiting.js";

export class Gallery {
  #process = fork(new URL("spectators.js", import.meta.url));

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    setPriority(this.#process.pid, 19);
    this.#process.on("exit", () => {
      throw new Error("The spectators' process failed.");
    });
  }

  async #ask(task, ...args) {
    this.#process.send({ task, args });
    const complaint = () => `The spectators of ${this.table.server.name} never finished ${task}.`;
    const [{ result }] = await patiently(once(this.#process, "message"), complaint);
    return result;
  }

  /** Call it while nobody is playing. @param {number} count */
  seat(count) {
    this.joinedAt = this.table.progress();
    return this.#ask("seat", this.table.server, this.table.tickets.watch, count);
  }

  /** Resolves when every spectator has had every move since they were seated. */
  catchUp() {
    return this.#ask("catchUp", this.table.progress() - this.joinedAt);
  }

  /** @returns {Promise<{seconds: number, retries: number}>} */
  reconnect() {
    return this.#ask("reconnect");
  }

  /** Leave, once every spectator holds what a newcomer is shown. */
  async close() {
    await this.#ask("agree");
    this.#process.removeAllListeners("exit").disconnect();
  }
}
