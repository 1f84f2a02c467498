// Six people at one table of any of the servers, with one command under way at a time.

import { setTimeout as sleep } from "node:timers/promises";
import { CLIENTS } from "../clients/index.js";
import { Luck } from "../clients/luck.js";
import { patiently } from "./waiting.js";

export class Table {
  commands = 0;
  /** @type {(name: string, bytes: number, ms: number) => void} */
  onUpdate = () => {};

  /** @type {(server: import("../clients/index.js").Server, seed: number) => Promise<Table>} */
  static async open(server, seed) {
    const table = new Table();
    await patiently(table.#sit(server, seed), () => `A table of ${server.name} never opened.`);
    return table;
  }

  async #sit(server, seed) {
    const { create, join, sessionZero, script } = CLIENTS[server.name];
    this.server = server;
    this.tickets = await create(server.urls[0]);
    const sit = (ticket, place) => join(server.urls[place % server.urls.length], ticket);
    this.seats = await Promise.all(this.tickets.seats.map(sit));
    const [luck, view] = [new Luck(seed), () => this.seats[0].held.view];
    for (const move of sessionZero?.(luck, view) ?? []) await this.#send(move);
    this.moves = script(luck, view);
    this.pace = new Luck(seed);
  }

  /** Resolves when all six have its update, and any answer has come. */
  async #send([seat, name, args]) {
    this.latest = name;
    this.commands += 1;
    const sent = performance.now();
    let waiting = this.seats.length;
    const seen = new Promise((resolve) => {
      const note = (bytes) => {
        this.onUpdate(name, bytes, performance.now() - sent);
        if (--waiting === 0) resolve();
      };
      for (const client of this.seats) client.onUpdate = note;
    });
    await this.seats[seat].send(name, args);
    await seen;
  }

  /** @type {(work: () => Promise<void>, ms?: number) => Promise<number>} */
  async #counted(work, ms) {
    const before = this.commands;
    const complaint = () => `${this.server.name} never sent everyone the update of ${this.latest}.`;
    await patiently(work(), complaint, ms);
    return this.commands - before;
  }

  /** Play with no pauses, and resolve to the number of commands. @param {number} seconds */
  rush(seconds) {
    const end = performance.now() + seconds * 1000;
    return this.#counted(async () => {
      do await this.#send(this.moves.next().value);
      while (performance.now() < end);
    }, seconds * 1000);
  }

  /**
   * Play at a steady rate, and resolve to the number of commands. Each comes at a random moment
   * of its turn, so that they do not fall into step with a server's batches.
   * @type {(rate: number, seconds: number, goOn?: () => boolean) => Promise<number>}
   */
  stroll(rate, seconds, goOn = () => false) {
    const began = performance.now();
    return this.#counted(async () => {
      for (let turn = 0; turn < rate * seconds || goOn(); turn++) {
        const due = began + ((turn + this.pace.fraction()) * 1000) / rate;
        await sleep(Math.max(due - performance.now(), 0));
        await this.#send(this.moves.next().value);
      }
    }, seconds * 1000);
  }

  /** The milliseconds from each command to each seat's update, from now on. */
  delays() {
    const delays = [];
    this.onUpdate = (_name, _bytes, ms) => delays.push(ms);
    return delays;
  }

  progress() {
    return this.seats[0].progress();
  }

  /** Fail unless every seat has had one update for each command. */
  check() {
    for (const client of this.seats) {
      if (client.updates !== this.commands || client.progress() !== this.progress()) {
        const counts = `${client.updates} updates for ${this.commands} commands`;
        throw new Error(`A seat at ${this.server.name} is out of step, with ${counts}.`);
      }
    }
  }

  /** Leave, and fail unless each seat's patches have made what a newcomer is shown. */
  async close() {
    this.check();
    const { name, urls } = this.server;
    for (const [place, client] of this.seats.entries()) {
      client.close();
      if (!client.agreesWith) continue;
      const newcomer = await CLIENTS[name].join(urls[0], this.tickets.seats[place]);
      newcomer.close();
      if (!client.agreesWith(newcomer)) throw new Error("A seat differs from a fresh snapshot.");
    }
  }
}
