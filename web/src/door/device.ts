/** Giving this browser a key of its own, so that it can be listed and removed by itself. */

import { api } from "../link/api";
import { amend, type HeldKey, heldKeys, hold, inSample, recheck, stored } from "../link/keyring";
import type { KeyInfo, Reissued } from "../protocol";

// Each browser also claims to be the ones after it.
const BROWSERS = {
  Edge: /Edg/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Chromebook: /CrOS/,
  Windows: /Windows/,
  Mac: /Mac/,
  Linux: /Linux/,
};
// Enough to know a key again, and far too little to use it.
const KEY_START = 6;

export function deviceName() {
  const among = (names: Record<string, RegExp>) =>
    Object.entries(names).find(([, sign]) => sign.test(navigator.userAgent))?.[0] ?? [];
  return [among(SYSTEMS), among(BROWSERS)].flat().join(" · ") || "A browser";
}

/** The first browser to open a link keeps its key. Each later one trades it for a new key. */
export async function keyFromLink(table: string, link: string, info: KeyInfo): Promise<HeldKey> {
  if (!info.device || inSample || stored({ table, key: link })) return hold(table, link, info);
  const cameBy = link.slice(0, KEY_START);
  const earlier = heldKeys(table).find((held) => held.cameBy === cameBy);
  const alive = earlier && (await recheck(earlier).catch(() => undefined));
  if (earlier && alive) return hold(table, earlier.key, alive);
  const body = { name: deviceName() };
  const path = `/tables/${table}/seats/${info.seat}/devices`;
  // The link works as it is, so a seat with no room for another device is no reason to stay out.
  const made = await api<Reissued>(path, { key: link, body }).catch(() => undefined);
  if (!made) return hold(table, link, info);
  return hold(table, made.key, info, { device: body.name, cameBy });
}

export async function nameDevice(held: HeldKey) {
  if (!held.seat || held.device || inSample) return;
  const body = { name: deviceName() };
  try {
    await api(`/tables/${held.table}/key`, { key: held.key, body });
    amend(held, { device: body.name });
  } catch {
    // Another browser with the same key may have named it. If not, the next visit tries again.
    await recheck(held).catch(() => undefined);
  }
}
