/** A tab that has been open through an upgrade reloads. Its drafts and its outbox are stored. */

import type { Socket } from "socket.io-client";
import { isTyping } from "../controls/focus";

const LOOK_AGAIN_MS = 500;

/** Not from under someone's hands: what they typed next would be taken for shortcuts. */
function isInUse() {
  return !document.hidden && (isTyping() || document.querySelector("dialog:not(.pause)"));
}

/**
 * An upgrade drops every socket, so each reconnection asks. The first connection does not: halfway
 * through an upgrade of several nodes, the page might reload for ever.
 */
export function renewAfterUpgrades(socket: Socket) {
  let outdated = false;
  function renew() {
    if (!outdated || !socket.connected) return;
    if (isInUse()) setTimeout(renew, LOOK_AGAIN_MS);
    else location.reload();
  }
  socket.once("disconnect", () =>
    socket.on("connect", () =>
      socket.emit("ping", ({ build }: { build: string }) => {
        outdated = build !== document.documentElement.dataset.build;
        renew();
      }),
    ),
  );
}
