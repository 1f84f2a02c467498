import { Button } from "../controls/Button";
import { CopyButton } from "../controls/CopyButton";
import { confirmFirst, Dialog, openDialog } from "../controls/Dialog";
import type { Links } from "../protocol";
import { CopyOwnLink, changeKeys, LocalOnly, Qr, useLinks } from "./links";

const KINDS = {
  invite: {
    label: "Invite link",
    about: "Anyone with this link can take a seat. On a phone, scan the code.",
    loss: "The old link stops working. Those already seated keep their seats, and anyone waiting to be let in has to ask again.",
  },
  watch: {
    label: "Watch link",
    about: "They see the crew, the cards and the story, and can change nothing.",
    loss: "The old link stops working, and everyone who is watching is shown out.",
  },
};

export function InviteDialog() {
  const links = useLinks();
  return (
    <Dialog title="Invite">
      <LocalOnly links={links} />
      <section class="invite">
        <div class="stack">
          <h3>Players</h3>
          <OpenLink kind="invite" links={links} />
        </div>
        <Qr link={links?.invite} />
      </section>
      <section class="stack ruled">
        <h3>Spectators</h3>
        <OpenLink kind="watch" links={links} />
      </section>
      <section class="stack ruled">
        <h3>You</h3>
        <p class="dim">
          Browsers forget things. Keep your own link somewhere private: it is your way back in.
        </p>
        <CopyOwnLink />
      </section>
    </Dialog>
  );
}

function OpenLink({ kind, links }: { kind: keyof typeof KINDS; links: Links | undefined }) {
  const { label, about, loss } = KINDS[kind];
  const path = `/links/${kind}`;
  function change(verb: string, request?: { method: "DELETE" }) {
    confirmFirst(`${verb} the ${kind} link?`, loss, `${verb} it`, async () => {
      await changeKeys(path, request);
      openDialog(<InviteDialog />);
    });
  }
  if (links && !links[kind]) {
    return (
      <>
        <p class="dim">This link is closed.</p>
        <Button onClick={() => changeKeys(path)}>Open a new {kind} link</Button>
      </>
    );
  }
  return (
    <>
      <p class="dim">{about}</p>
      <input readOnly aria-label={label} value={links?.[kind]?.url} />
      <div class="row">
        <CopyButton
          look={kind === "invite" ? "button primary" : "button"}
          text={links?.[kind]?.url}
        >
          {`Copy ${kind} link`}
        </CopyButton>
        <Button
          look="button quiet"
          label={`Renew the ${kind} link`}
          onClick={() => change("Renew")}
        >
          Renew
        </Button>
        <Button
          look="button quiet"
          label={`Shut the ${kind} link`}
          onClick={() => change("Shut", { method: "DELETE" })}
        >
          Shut
        </Button>
      </div>
    </>
  );
}
