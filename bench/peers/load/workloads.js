// Each workload takes the running servers, the sizes, and `timed`, which marks the part to profile.
// It returns raw samples, and throws if a command is refused or an update is missing.

import { setTimeout as sleep } from "node:timers/promises";
import { OURS } from "../clients/index.js";
import { Gallery } from "./gallery.js";
import { metered, residentKb } from "./meter.js";
import { Table } from "./table.js";
import { inTurns } from "./waiting.js";

const WARM_UP_TABLES = 4;
const SEED = 9;

const openTables = (server, count) => inTurns(count, (seed) => Table.open(server, seed));
const closeTables = (all) => inTurns(all.length, (number) => all[number].close());

async function rush(all, seconds) {
  const counts = await Promise.all(all.map((table) => table.rush(seconds)));
  return counts.reduce((sum, count) => sum + count);
}

/** Give a just-in-time compiler the traffic that it needs, which a slow table would not. */
async function warmUp(server, sizes) {
  const all = await openTables(server, WARM_UP_TABLES);
  await rush(all, sizes.warm_seconds);
  await closeTables(all);
}

/** Run each turn once a round, starting one further on each time. */
async function interleave(rounds, turns) {
  for (let round = 0; round < rounds; round++) {
    for (const place of turns.keys()) await turns[(round + place) % turns.length]();
  }
}

export async function tables(servers, sizes, timed) {
  const [rounds, bytes, turns, opened] = [{}, {}, [], []];
  function tally(name, size) {
    bytes[name] ??= {};
    bytes[name][size] = (bytes[name][size] ?? 0) + 1;
  }
  for (const server of servers) {
    const all = await openTables(server, sizes.tables);
    opened.push(...all);
    await rush(all, sizes.warm_seconds);
    if (server.name === OURS) for (const table of all) table.onUpdate = tally;
    rounds[server.name] = [];
    turns.push(async () => {
      rounds[server.name].push(await metered(server, () => rush(all, sizes.tables_seconds)));
      for (const table of all) table.check();
    });
  }
  await timed(() => interleave(sizes.rounds, turns));
  await closeTables(opened);
  return { rounds, bytes };
}

export async function crowd(servers, sizes, timed) {
  const [rounds, delays, turns, opened] = [{}, {}, [], []];
  for (const server of servers) {
    await warmUp(server, sizes);
    const table = await Table.open(server, SEED);
    const gallery = new Gallery(table);
    opened.push(gallery, table);
    await gallery.seat(sizes.spectators);
    async function play(seconds) {
      const commands = await table.stroll(sizes.rate, seconds);
      await gallery.catchUp();
      return commands;
    }
    await play(sizes.warm_seconds);
    rounds[server.name] = [];
    turns.push(async () => {
      rounds[server.name].push(await metered(server, () => play(sizes.crowd_seconds)));
    });
    if (server.name !== OURS) continue;
    const unwatched = await Table.open(server, SEED);
    opened.push(unwatched);
    delays.empty = unwatched.delays();
    delays.crowd = table.delays();
    turns.push(() => unwatched.stroll(sizes.rate, sizes.crowd_seconds));
  }
  await timed(() => interleave(sizes.rounds, turns));
  for (const each of opened) await each.close();
  return { rounds, delays };
}

export async function surge([server], sizes, timed) {
  await warmUp(server, sizes);
  const table = await Table.open(server, SEED);
  const gallery = new Gallery(table);
  // Enough to fill the story that a snapshot carries.
  await table.stroll(1000, 0.1);
  const before = residentKb(server);
  await gallery.seat(sizes.surge_spectators);
  await sleep(sizes.warm_seconds * 1000);
  const idleKb = (residentKb(server) - before) / sizes.surge_spectators;

  const delays = {};
  const reconnect = await timed(async () => {
    delays.watched = table.delays();
    await table.stroll(sizes.rate, sizes.surge_seconds);
    await gallery.catchUp();

    delays.reconnecting = table.delays();
    let away = true;
    const back = gallery.reconnect().finally(() => {
      away = false;
    });
    const commands = await table.stroll(sizes.rate, 0, () => away);
    return { ...(await back), commands };
  });
  // Those who came back have to be getting updates again.
  table.delays();
  await table.stroll(sizes.rate, 1);
  await gallery.close();
  await table.close();
  return { idle_kb: idleKb, delays, reconnect };
}
