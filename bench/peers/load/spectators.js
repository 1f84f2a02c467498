// The process behind a Gallery.

import { setTimeout as sleep } from "node:timers/promises";
import { CLIENTS } from "../clients/index.js";
import { inTurns } from "./waiting.js";

// As a stock Socket.IO client does.
const RETRY_MS = 1000;

let spectators = [];
let join;

/** @param {(spectator: import("../clients/client.js").Client) => boolean} isDone */
async function untilAll(isDone) {
  let behind = spectators;
  while (behind.length) {
    await sleep(20);
    behind = behind.filter((spectator) => !isDone(spectator));
  }
}

const TASKS = {
  async seat({ name, urls }, ticket, count) {
    join = () => CLIENTS[name].join(urls[0], ticket);
    spectators = await inTurns(count, join);
  },

  catchUp: (progress) => untilAll((spectator) => spectator.progress() === progress),

  async reconnect() {
    const began = performance.now();
    let retries = 0;
    async function comeBack() {
      try {
        return await join();
      } catch {
        retries += 1;
        return sleep(RETRY_MS).then(comeBack);
      }
    }
    for (const spectator of spectators) spectator.close();
    spectators = await Promise.all(spectators.map(comeBack));
    return { seconds: (performance.now() - began) / 1000, retries };
  },

  async agree() {
    if (!spectators[0].agreesWith) return;
    const newcomer = await join();
    await untilAll((spectator) => spectator.agreesWith(newcomer));
  },
};

process.on("message", async ({ task, args }) => {
  process.send({ result: await TASKS[task](...args) });
});
process.on("disconnect", () => process.exit());
