/** This tab's line to its table: the view comes in, and commands go out. */

import { batch, signal } from "@preact/signals";
import { immutableJSONPatch, type JSONPatchDocument } from "immutable-json-patch";
import { toast } from "../controls/Toasts";
import type {
  Answer,
  Commands,
  PresenceEvent,
  SnapshotEvent,
  UpdateEvent,
  View,
} from "../protocol";
import { api, type Request } from "./api";
import { deliver, statusOf } from "./carrier";
import type { HeldKey } from "./keyring";
import { cutShort, startOver, takeIn } from "./lines";
import { checkOnWaking } from "./liveness";
import { type Command, Outbox, type Posting } from "./outbox";
import { currentPress } from "./press";
import { renewAfterUpgrades } from "./renewal";
import { caughtUp, isFollowed } from "./revisions";

const RECONNECT_MS = 2000;
// Reconnect once, to learn why the server closed the socket.
const DISMISSED_MS = 200;
// The server closes a socket that sends more than 256 KB at once.
const COMMAND_BYTES = 250_000;

export const latestView = signal<View | undefined>(undefined);
export const presence = signal<PresenceEvent | undefined>(undefined);
/** It goes up when a link, a device or a request has changed. */
export const keyChanges = signal(0);
export const online = signal(false);
/** Why the server will not let this key in. */
export const shutOut = signal<string | undefined>(undefined);

/** Why the server cannot let it in just now. */
export const holdUp = signal<string | undefined>(undefined);

export let held: HeldKey;
export let outbox: Outbox;

/** An overlay is on air with nobody to press anything, so it never stops trying. */
export function connect(key: HeldKey, overlay = false) {
  held = key;
  const early = globalThis.headStart?.key === key.key ? headStart?.line : undefined;
  const { socket, missed } = early?.socket.active
    ? early
    : dial({ table: key.table, key: key.key, overlay });

  async function carry(command: Command): Promise<Answer | undefined> {
    if (!online.value) return undefined;
    const offers = isFollowed(command, outbox.letters.value) || undefined;
    const answer = await deliver(socket, { ...command, offers });
    if (!answer?.ok) return answer;
    // The next move was made while this one was on its way. Sending it again stores nothing.
    if (!offers && isFollowed(command, outbox.letters.value)) return carry(command);
    outbox.amend((letter) => caughtUp(letter, answer));
    return answer;
  }
  outbox = new Outbox(`outbox:${key.table}:${key.slot}`, carry, report);

  socket.on("snapshot", (snapshot: SnapshotEvent) => {
    batch(() => {
      startOver(snapshot.lines, snapshot.view.you.role === latestView.value?.you.role);
      cutShort.value = snapshot.more ?? false;
      latestView.value = snapshot.view;
      shutOut.value = undefined;
      holdUp.value = undefined;
      online.value = true;
    });
    outbox.flush();
  });
  socket.on("update", (update: UpdateEvent) => {
    batch(() => {
      const patch = update.patch as JSONPatchDocument;
      latestView.value = immutableJSONPatch<View>(latestView.value, patch);
      takeIn(update.lines);
    });
  });
  socket.on("keys", () => {
    keyChanges.value += 1;
  });
  socket.on("presence", (present: PresenceEvent) => {
    presence.value = present;
  });

  // Socket.IO retries a lost line by itself, but not one that the server closed or refused.
  const retry = (wait: number) => setTimeout(() => socket.active || socket.connect(), wait);
  socket.on("disconnect", () => {
    online.value = false;
    retry(DISMISSED_MS);
  });
  socket.on("connect_error", (error: Error & { data?: Answer }) => {
    const passing = error.data?.code === "unavailable" || error.data?.code === "rate_limited";
    const refused = error.data && !passing;
    holdUp.value = passing ? error.message : whyUnreached(error);
    if (refused) shutOut.value = error.message;
    if (!refused || overlay) retry(RECONNECT_MS);
  });

  checkOnWaking(socket);
  renewAfterUpgrades(socket);

  socket.offAny();
  for (const [name, payload] of missed.splice(0)) {
    for (const listener of socket.listeners(name)) listener(payload);
  }
}

function whyUnreached(error: Error) {
  const status = statusOf(error);
  if (status >= 400 && status < 500) {
    return `The live connection was refused with error ${status}. A proxy in front of this server may be set up wrongly: tell the host.`;
  }
  return latestView.value ? undefined : "The server is not answering yet. Still trying…";
}

/** Call one of this table's HTTP routes, with this tab's key. */
export function ask<T>(path: string, request: Request = {}) {
  return api<T>(`/tables/${held.table}${path}`, { key: held.key, ...request });
}

function report(answer: Answer) {
  if (answer.message) toast(answer.message);
}

export interface Sending extends Posting {
  /** The caller shows a refusal itself. */
  quiet?: boolean;
}

export async function send<Name extends keyof Commands>(
  name: Name,
  args: Commands[Name],
  { quiet, ...posting }: Sending = {},
): Promise<Answer> {
  const answer: Answer =
    new Blob([JSON.stringify(args)]).size > COMMAND_BYTES
      ? { ok: false, code: "invalid", message: "That is too long: the limit is 20,000 characters." }
      : await outbox.post(name, { ...args }, posting, currentPress());
  if (!quiet) report(answer);
  return answer;
}
