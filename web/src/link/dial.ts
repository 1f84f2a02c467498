/**
 * Opening the line. This file is built apart and sits in the page itself, so that on a slow network
 * the key is checked and the table fetched while the rest of the client is still on its way.
 */

import { io, type Socket } from "socket.io-client";
import type { Auth, KeyInfo } from "../protocol";
import { linkedKey as key, section, table } from "./address";
import { api } from "./api";

export interface Line {
  socket: Socket;
  /** The events that came before anything was listening. */
  missed: [name: string, payload: unknown][];
}

declare global {
  var dial: (auth: Auth) => Line;
  /** What has been begun with the key in the address. */
  var headStart: { key: string; info?: Promise<KeyInfo>; line: Line } | undefined;
}

globalThis.dial = (auth) => {
  const socket = io({
    auth,
    forceNew: true,
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 500,
    reconnectionDelayMax: 3000,
  });
  const missed: Line["missed"] = [];
  socket.onAny((name, payload) => missed.push([name, payload]));
  socket.on("disconnect", () => missed.splice(0));
  return { socket, missed };
};

if (section === "t" && table && key) {
  const info = api<KeyInfo>(`/tables/${table}/key`, { key });
  // The door reports a failure, once it is there.
  info.catch(() => undefined);
  globalThis.headStart = { key, info, line: dial({ table, key, overlay: false }) };
}
