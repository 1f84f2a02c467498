// What a server's processes have used, from /proc.

import { readFileSync } from "node:fs";

// Linux reports CPU time in hundredths of a second, whatever the kernel's own tick.
const TICK_US = 10_000;

/** User and system time, of all threads and of children such as Redis's rewriter. */
function ticksOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "latin1").split(") ").at(-1).split(" ");
  return fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
}

/** @param {import("../clients/index.js").Server} server */
export function residentKb({ pids }) {
  return Number(readFileSync(`/proc/${pids[0]}/status`, "latin1").match(/VmRSS:\s*(\d+)/)[1]);
}

/**
 * @param {import("../clients/index.js").Server} server
 * @param {() => Promise<number>} work Resolves to how many commands it sent.
 */
export async function metered({ pids, redis }, work) {
  const read = () => [pids.reduce((sum, pid) => sum + ticksOf(pid), 0), redis ? ticksOf(redis) : 0];
  const [before, began] = [read(), performance.now()];
  const commands = await work();
  const seconds = (performance.now() - began) / 1000;
  const [own, store] = read().map((ticks, place) => (ticks - before[place]) * TICK_US);
  const used = Math.max(own + store, TICK_US);
  return {
    cpu_us: used / commands,
    redis_us: store / commands,
    commands_a_second: commands / seconds,
    busy: used / 1e6 / seconds,
  };
}
