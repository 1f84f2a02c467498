/** Taking one command to the server, and bringing back its answer. */

import { signal } from "@preact/signals";
import type { Socket } from "socket.io-client";
import type { Answer, Command } from "../protocol";
import { proxyFault } from "./api";
import { redial } from "./liveness";

const STALL_MS = 1000;
const ANSWER_MS = 10_000;
const TOO_LARGE = 413;

/** A command has been sent, and its answer is late. */
export const stalled = signal(false);

/** The HTTP status, if this is the error of a long-polling request that got one. */
export function statusOf(error: Error & { description?: unknown }) {
  return typeof error.description === "number" ? error.description : 0;
}

/** There is no answer if the connection drops first. */
export async function deliver(socket: Socket, command: Command): Promise<Answer | undefined> {
  const stall = setTimeout(() => {
    stalled.value = true;
  }, STALL_MS);
  let status = 0;
  const noteStatus = (error: Error) => {
    status = statusOf(error);
  };
  socket.io.on("error", noteStatus);
  try {
    return await socket.timeout(ANSWER_MS).emitWithAck("command", command);
  } catch {
    // Sending it again would hold up every later move for good.
    if (status === TOO_LARGE) return { ok: false, code: "invalid", message: proxyFault(status) };
    if (socket.connected) redial(socket);
    return undefined;
  } finally {
    socket.io.off("error", noteStatus);
    clearTimeout(stall);
    stalled.value = false;
  }
}
