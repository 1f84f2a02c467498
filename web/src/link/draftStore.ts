/** Drafts by their keys in the browser's storage. All who show one see it change. */

import { type Signal, signal } from "@preact/signals";
import { inBrowser } from "./storage";

/** Drafts as they stood when a command was made of them. */
export type Spent = Record<string, unknown>;

const inUse = new Map<string, Signal<unknown>>();

function kept(key: string) {
  const known = inUse.get(key) ?? signal(inBrowser.get(key));
  inUse.set(key, known);
  return known;
}

export function readDraft(key: string) {
  return kept(key).value;
}

export function writeDraft(key: string, value: unknown) {
  inBrowser.set(key, value);
  kept(key).value = value;
}

export function spent(drafts: { key: string }[]): Spent {
  return Object.fromEntries(drafts.map(({ key }) => [key, readDraft(key) ?? null]));
}

/** Clear the drafts of a command that is stored, unless more has been typed in them since. */
export function clearSpent(drafts: Spent) {
  const keys = Object.keys(drafts);
  if (JSON.stringify(spent(keys.map((key) => ({ key })))) !== JSON.stringify(drafts)) return;
  for (const key of keys) writeDraft(key, undefined);
}
