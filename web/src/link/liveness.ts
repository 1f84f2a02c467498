/** Finding a connection that has died silently. Socket.IO by itself would take up to 45 seconds. */

import type { Socket } from "socket.io-client";

const PING_MS = 2000;
const TICK_MS = 800;
// A timer that is this late means that the device has slept.
const SLEPT_MS = 5000;
// The most that a browser keeps open to one server.
const HTTP_CONNECTIONS = 6;
const PROBE_MS = 1000;

/**
 * When one connection has died, so have the idle ones that the browser would use for its next
 * requests. It closes one only when a request on it is given up, so each is sent such a request.
 */
function dropDeadHttpConnections() {
  const signal = AbortSignal.timeout(PROBE_MS);
  for (let sent = 0; sent < HTTP_CONNECTIONS; sent += 1) {
    fetch("/readyz", { cache: "no-store", signal }).catch(() => undefined);
  }
}

/** Give up the present connection, or attempt at one, and make another at once. */
export function redial(socket: Socket) {
  const { engine } = socket.io;
  dropDeadHttpConnections();
  socket.disconnect();
  // Engine.IO would leave one that is still opening, and a browser opens one WebSocket at a time.
  engine.transport.close();
  socket.connect();
}

/** The build of the client that the server has, or nothing if it does not answer in time. */
export async function ping(socket: Socket): Promise<{ build?: string } | undefined> {
  return socket
    .timeout(PING_MS)
    .emitWithAck("ping")
    .catch(() => undefined);
}

/** Check the connection whenever the device wakes or changes its network. */
export function checkOnWaking(socket: Socket) {
  async function check() {
    if (!socket.active || document.hidden) return;
    if (!socket.connected) return redial(socket);
    const { id } = socket;
    if (!(await ping(socket)) && socket.id === id) redial(socket);
  }
  // After a long sleep, Socket.IO sees that its heartbeat is overdue and reconnects by itself.
  socket.on("disconnect", (reason) => reason === "ping timeout" && dropDeadHttpConnections());
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  // Only Chromium tells of a change from Wi-Fi to mobile data. It tells of a change of speed too.
  const { connection } = navigator as { connection?: EventTarget };
  connection?.addEventListener("change", () => socket.connected && check());

  // A laptop's lid can close and open with no event at all.
  let ticked = Date.now();
  setInterval(() => {
    if (Date.now() - ticked > SLEPT_MS) check();
    ticked = Date.now();
  }, TICK_MS);
}
