/** Giving this browser a key of its own, so that it can be listed and removed by itself. */

import { api } from "../link/api";
import { amend, type HeldKey, hold, inSample, liveKey, recheck, stored } from "../link/keyring";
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

export function deviceName() {
  const among = (names: Record<string, RegExp>) =>
    Object.entries(names).find(([, sign]) => sign.test(navigator.userAgent))?.[0] ?? [];
  return [among(SYSTEMS), among(BROWSERS)].flat().join(" · ") || "A browser";
}

/**
 * A browser that has the seat keeps its own key, unless the link reads whispers from further back.
 * Otherwise the first browser to open a link keeps that key, and each later one trades it for a new one.
 */
export async function keyFromLink(table: string, link: string, info: KeyInfo): Promise<HeldKey> {
  if (!info.seat || inSample || stored({ table, key: link })) return hold(table, link, info);
  const own = await liveKey(table, (held) => held.seat === info.seat);
  if (own && (own.info.whispers_since ?? 0) <= (info.whispers_since ?? 0)) {
    return hold(table, own.key, own.info);
  }
  if (!info.device) return hold(table, link, info);
  const body = { name: deviceName() };
  const path = `/tables/${table}/seats/${info.seat}/devices`;
  // The link works as it is, so a seat with no room for another device is no reason to stay out.
  const made = await api<Reissued>(path, { key: link, body }).catch(() => undefined);
  if (!made) return hold(table, link, info);
  return hold(table, made.key, info, { device: body.name });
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
