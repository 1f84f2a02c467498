/** The links to this table, and handing one out. */

import { signal } from "@preact/signals";
import { CopyButton } from "../controls/CopyButton";
import { toast } from "../controls/Toasts";
import type { Request } from "../link/api";
import { ask, held, keyChanges } from "../link/connection";
import { amend, stored } from "../link/keyring";
import { useAnswer } from "../link/useAnswer";
import { isGm } from "../link/view";
import type { Link, Links } from "../protocol";

export const ORIGIN = `?origin=${encodeURIComponent(location.origin)}`;

const justSaved = signal(false);

export function hasSavedOwnLink() {
  return justSaved.value || Boolean(stored(held)?.saved);
}

/** What a route says of the table's keys. It is asked again whenever they, or this role, change. */
export function useKeys<T>(path: string) {
  // A failure needs no message of its own: the connection's shows, and this runs again after it.
  return useAnswer<T>(path, `${keyChanges.value} ${isGm.value}`).answer;
}

export function useLinks() {
  return useKeys<Links>(`/links${ORIGIN}`);
}

/** Ask the server to change a key. A failure is shown, and gives nothing. */
export async function changeKeys<T>(path: string, request: Request = { body: {} }) {
  const answer = await ask<T>(path, request).catch((error: Error) => void toast(error.message));
  keyChanges.value += 1;
  return answer;
}

export function LocalOnly({ links }: { links: Links | undefined }) {
  if (!links?.local_only) return null;
  return (
    <p class="note">
      These links work only on this computer. To let in the other devices on your network, start the
      server again with <code>--host 0.0.0.0</code>. Friends elsewhere need a tunnel or a hosted
      server.
    </p>
  );
}

export function CopyOwnLink() {
  const links = useAnswer<Links>(`/links${ORIGIN}`).answer;
  function remember() {
    amend(held, { saved: true });
    justSaved.value = true;
  }
  return (
    <CopyButton text={links?.own.url} onCopied={remember}>
      {isGm.value ? "Copy my GM link" : "Copy my link"}
    </CopyButton>
  );
}

export function Qr({ link }: { link: Link | null | undefined }) {
  return link ? <img class="qr" src={link.qr} alt="The link as a QR code" /> : null;
}
