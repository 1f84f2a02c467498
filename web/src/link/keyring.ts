import type { KeyInfo } from "../protocol";
import { inBrowser } from "./storage";

/** A key that this browser holds. `slot` names it in the address bar, where the key never stays. */
export interface HeldKey extends KeyInfo {
  table: string;
  slot: string;
  key: string;
  usedAt: number;
}

export function heldKeys(table?: string): HeldKey[] {
  const all = inBrowser.get<HeldKey[]>("keys") ?? [];
  return all.filter((held) => !table || held.table === table).sort((a, b) => b.usedAt - a.usedAt);
}

function others({ table, slot }: HeldKey) {
  return heldKeys().filter((held) => held.table !== table || held.slot !== slot);
}

export function hold(table: string, key: string, info: KeyInfo): HeldKey {
  const held = { ...info, table, key, slot: info.seat ?? info.role, usedAt: Date.now() };
  inBrowser.set("keys", [held, ...others(held)]);
  return held;
}

export function forget(held: HeldKey) {
  inBrowser.set("keys", others(held));
}

export function addressOf(held: HeldKey) {
  // A link to a moment holds through the choice of a seat.
  const at = new URLSearchParams(location.search).get("at");
  return `/t/${held.table}?${new URLSearchParams({ seat: held.slot, ...(at && { at }) })}`;
}

export function roleOf(held: HeldKey) {
  if (held.role === "gm") return "GM";
  if (held.role === "player") return `Playing as ${held.seat_name}`;
  return held.role === "invite" ? "Invited" : "Watching";
}
