import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { CopyButton } from "../controls/CopyButton";
import { Dialog } from "../controls/Dialog";
import { api } from "../link/api";
import { held, online } from "../link/connection";
import { inBrowser } from "../link/storage";
import type { Links } from "../protocol";

const justSaved = signal(false);

export function hasSavedOwnLink() {
  return justSaved.value || Boolean(inBrowser.get(`saved:${held.table}:${held.slot}`));
}

export function useLinks() {
  const [links, setLinks] = useState<Links>();
  useEffect(() => {
    const path = `/tables/${held.table}/links?origin=${encodeURIComponent(location.origin)}`;
    // A failure needs no message of its own: the connection's shows, and this runs again after it.
    if (online.value) api<Links>(path, { key: held.key }).then(setLinks, () => {});
  }, [online.value]);
  return links;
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

export function CopyOwnLink({ links }: { links: Links | undefined }) {
  function remember() {
    inBrowser.set(`saved:${held.table}:${held.slot}`, true);
    justSaved.value = true;
  }
  return (
    <CopyButton text={links && `${links.origin}/t/${held.table}#${held.key}`} onCopied={remember}>
      Copy my GM link
    </CopyButton>
  );
}

export function InviteDialog() {
  const links = useLinks();
  return (
    <Dialog title="Invite">
      <LocalOnly links={links} />
      <section class="invite">
        <div class="stack">
          <h3>Players</h3>
          <p class="dim">Anyone with this link can take a seat. On a phone, scan the code.</p>
          <input readOnly aria-label="Invite link" value={links?.invite} />
          <CopyButton look="button primary" text={links?.invite}>
            Copy invite link
          </CopyButton>
        </div>
        {links && <img class="qr" src={links.invite_qr} alt="The invite link as a QR code" />}
      </section>
      <section class="stack ruled">
        <h3>Spectators</h3>
        <p class="dim">They see the crew, the cards and the story, and can change nothing.</p>
        <input readOnly aria-label="Watch link" value={links?.watch} />
        <CopyButton text={links?.watch}>Copy watch link</CopyButton>
      </section>
      <section class="stack ruled">
        <h3>You</h3>
        <p class="dim">
          Browsers forget things. Keep your own link somewhere private: it is your way back in.
        </p>
        <CopyOwnLink links={links} />
      </section>
    </Dialog>
  );
}
