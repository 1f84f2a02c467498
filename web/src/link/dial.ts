/**
 * Opening the line. This file is built apart and sits in the page itself, so that on a slow network
 * the key is checked and the table fetched while the rest of the client is still on its way.
 */

import { io, type Socket, WebSocket } from "socket.io-client";
import type { Auth, KeyInfo } from "../protocol";
import { linkedKey as key, section, table } from "./address";
import { api, OUR_PAGE } from "./api";
import { Polling } from "./polling";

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

// A WebSocket that is refused gives way to long-polling by itself. One that is never answered would
// not, so it gets little time, and the next attempt starts with long-polling.
const WEBSOCKET_FIRST = { transports: [WebSocket, Polling], timeout: 3000 };
const POLLING_FIRST = { transports: [Polling, WebSocket], timeout: 10_000 };

globalThis.dial = (auth) => {
  const socket = io({
    auth,
    forceNew: true,
    extraHeaders: OUR_PAGE,
    ...WEBSOCKET_FIRST,
    tryAllTransports: true,
    // The server answers a poll within 25 seconds. A dead one would tie up a connection.
    requestTimeout: 35_000,
    reconnectionDelay: 500,
    reconnectionDelayMax: 3000,
  });
  let way = WEBSOCKET_FIRST;
  socket.io.on("error", ({ message }) => {
    const unanswered = message === "timeout";
    // Engine.IO leaves it waiting, and a browser opens one WebSocket at a time.
    if (unanswered) socket.io.engine.transport.close();
    way = unanswered && way === WEBSOCKET_FIRST ? POLLING_FIRST : WEBSOCKET_FIRST;
    socket.io.opts.transports = way.transports;
    socket.io.timeout(way.timeout);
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
