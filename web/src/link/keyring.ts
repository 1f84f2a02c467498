/** The keys that this browser holds. */

import type { KeyInfo } from "../protocol";
import { type ApiError, api } from "./api";
import { forgetGmDrafts } from "./drafts";
import { inBrowser } from "./storage";

/** `slot` names a key in the address bar, where the key itself never stays. */
export interface HeldKey extends KeyInfo {
  table: string;
  slot: string;
  key: string;
  usedAt: number;
  /** Its holder has copied its link. */
  saved?: boolean;
  /** It has been used only in the sample's frames. */
  sample?: boolean;
  /** When the server first refused it. A restored backup may bring it back to life. */
  deadSince?: number;
  /** The seat that it has asked to be let into. */
  askedFor?: string;
}

const KEEP_UNLISTED_MS = 30 * 24 * 60 * 60 * 1000;

export const inSample = window.top !== window;

/** Dead ones too, the last used first. */
export function allKeys(table?: string): HeldKey[] {
  const isKept = ({ deadSince, sample, usedAt }: HeldKey) =>
    Date.now() - (deadSince ?? (sample ? usedAt : Date.now())) < KEEP_UNLISTED_MS;
  return (inBrowser.get<HeldKey[]>("keys") ?? [])
    .filter((held) => (!table || held.table === table) && isKept(held))
    .sort((a, b) => b.usedAt - a.usedAt);
}

export function heldKeys(table?: string): HeldKey[] {
  return allKeys(table).filter((held) => !held.deadSince);
}

/** Whether it leads to a place at the table, and not just to the door. */
export function isPlace(held: HeldKey) {
  return held.slot !== "invite";
}

/** What is known of this key now. Another tab may have changed it. */
export function stored({ table, key }: Pick<HeldKey, "table" | "key">) {
  return allKeys(table).find((held) => held.key === key);
}

function store(held: HeldKey) {
  const isReplaced = ({ table, slot, key }: HeldKey) =>
    table === held.table && (slot === held.slot || key === held.key);
  const wasGm = allKeys().some((each) => isReplaced(each) && each.role === "gm");
  if (wasGm && held.role !== "gm") forgetGmDrafts(held);
  inBrowser.set("keys", [held, ...allKeys().filter((each) => !isReplaced(each))]);
  return held;
}

function opened({ table_name, role, seat, seat_name, device, waiting }: KeyInfo) {
  const slot = seat ?? (waiting ? "waiting" : role);
  return { table_name, role, seat, seat_name, device, waiting, slot, deadSince: undefined };
}

/** Keep a key that this tab is about to use, in place of any other for the same seat. */
export function hold(table: string, key: string, info: KeyInfo, more?: Partial<HeldKey>) {
  const known = stored({ table, key });
  const sample = inSample && (known?.sample ?? true);
  return store({ ...known, ...opened(info), ...more, table, key, sample, usedAt: Date.now() });
}

/** It does nothing to a key that has been replaced or forgotten. */
export function amend(held: Pick<HeldKey, "table" | "key">, changes: Partial<HeldKey>) {
  const known = stored(held);
  return known && store({ ...known, ...changes });
}

export function forget({ table, key }: HeldKey) {
  const rest = allKeys().filter((held) => held.table !== table || held.key !== key);
  inBrowser.set("keys", rest);
}

export function isDeadLink({ status }: ApiError) {
  return status === 401 || status === 404;
}

/** Ask what a key opens now, and note the answer, or that the key is dead, if it is held. */
export async function recheck(
  held: Pick<HeldKey, "table" | "key">,
  asking = api<KeyInfo>(`/tables/${held.table}/key`, { key: held.key }),
) {
  try {
    const info = await asking;
    amend(held, opened(info));
    return info;
  } catch (error) {
    const known = stored(held);
    if (known && isDeadLink(error as ApiError)) {
      store({ ...known, deadSince: known.deadSince ?? Date.now() });
      if (known.role === "gm" && (error as ApiError).status === 401) forgetGmDrafts(known);
    }
    throw error;
  }
}

/** The wanted key, if this browser holds it and it still works, with what it opens now. */
export async function liveKey(table: string, isWanted: (held: HeldKey) => boolean) {
  const held = heldKeys(table).find(isWanted);
  try {
    return held && { key: held.key, info: await recheck(held) };
  } catch (error) {
    if (isDeadLink(error as ApiError)) return undefined;
    throw error;
  }
}

export function addressOf(held: HeldKey) {
  // A link to a moment holds through the choice of a seat.
  const at = new URLSearchParams(location.search).get("at");
  return `/t/${held.table}?${new URLSearchParams({ seat: held.slot, ...(at && { at }) })}`;
}

export function roleOf(held: HeldKey) {
  if (held.role === "gm") return "GM";
  if (held.role === "player") return `Playing as ${held.seat_name}`;
  return held.waiting ? `Waiting to be let in as ${held.waiting.seat_name}` : "Watching";
}
