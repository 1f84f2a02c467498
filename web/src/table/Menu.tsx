/** Everything that is needed once an evening, or less. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, MoveButton } from "../controls/Button";
import { closeAfter, closeDialog, Dialog, openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { saveAs } from "../controls/FilePick";
import { Form } from "../controls/Form";
import { onDemand } from "../controls/onDemand";
import { Rename } from "../controls/Rename";
import { Switch } from "../controls/Switch";
import { TallyDialog } from "../dice/Tally";
import { useRequest } from "../door/request";
import { HowToPlayDialog } from "../help/Help";
import { ask, held, send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { forget } from "../link/keyring";
import { isGm, isSeated, move, part } from "../link/view";
import { MoveDialog } from "../moves/MoveDialog";
import { OverlayDialog } from "../overlay/OverlayDialog";
import { RecapDialog } from "../recap/RecapDialog";
import { replayFrom } from "../replay/moment";
import { BoundariesDialog } from "../safety/Boundaries";
import { InviteDialog } from "../seats/Invite";
import { changeKeys } from "../seats/links";
import { OwnSeatDialog, SeatsDialog } from "../seats/Seats";
import { BeginSession } from "../sessions/SessionEnd";
import { JobsDialog } from "../stage/Plan";
import { chime, soundOn } from "./preferences";
import { ShortcutsDialog } from "./Shortcuts";

function Item({ opens, children }: { opens: VNode; children: string }) {
  return <Button onClick={() => openDialog(opens)}>{children}</Button>;
}

function replay() {
  closeDialog();
  replayFrom(part("session_began"));
}

const houseRules = onDemand(() => import("../rules/HouseRules"));

function HouseRules() {
  const Loaded = houseRules()?.HouseRulesDialog;
  return Loaded ? <Loaded /> : null;
}

function AboutDialog() {
  const { name, credit } = part("rules");
  return (
    <Dialog title="About">
      <p>
        This table plays <b dir="auto">{name}</b> on Ninth Box, which is free software under the MIT
        licence.
      </p>
      <p class="dim">{credit}</p>
      <a class="link" href="/static/licenses.txt" target="_blank" rel="noopener">
        The licences of the libraries and the font
      </a>
    </Dialog>
  );
}

function turnSound(on: boolean) {
  soundOn.value = on;
  chime();
}

export function MenuButton() {
  return (
    <Button look="button quiet" label="Menu" onClick={() => openDialog(<MenuDialog />)}>
      <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
        <path d="M3 5h14M3 10h14M3 15h14" />
      </svg>
    </Button>
  );
}

function MenuDialog() {
  const ending = move("session.end");
  return (
    <Dialog title={`Session ${part("session")}`}>
      <MoveButton move={ending} look="button primary" onClick={() => closeAfter(ending?.make())} />
      <BeginSession />
      <div class="menu">
        <Item opens={<HowToPlayDialog />}>How to play</Item>
        <Button onClick={replay}>Replay</Button>
        <Item opens={<RecapDialog />}>Recap</Item>
        <Item opens={<JobsDialog />}>Jobs and plans</Item>
        <Item opens={<TallyDialog />}>The dice so far</Item>
        {isGm.value && <Item opens={<OverlayDialog />}>Stream overlay</Item>}
        {isGm.value && <Item opens={<InviteDialog />}>Invite</Item>}
        {isGm.value && <Item opens={<SeatsDialog />}>Seats</Item>}
        {move("job.name") && <Item opens={<JobDialog />}>Name the job</Item>}
        {isSeated.value && <Item opens={<OwnSeatDialog />}>Your seat</Item>}
        {isSeated.value && <Item opens={<BoundariesDialog />}>Lines and veils</Item>}
        {isGm.value && <Item opens={<HouseRules />}>House rules</Item>}
        {isGm.value && <Item opens={<SettingsDialog />}>Table settings</Item>}
        {isSeated.value && <Item opens={<ShortcutsDialog />}>Keyboard shortcuts</Item>}
        <Item opens={<AboutDialog />}>About</Item>
        <a class="button" href="/" target="_top">
          Your tables
        </a>
      </div>
      {isSeated.value && (
        <Switch on={soundOn.value} onChange={turnSound}>
          Play a sound when it is my move
        </Switch>
      )}
    </Dialog>
  );
}

export function JobDialog() {
  const name = useDraft("job", part("job")?.name ?? "");
  return (
    <MoveDialog
      title="Name the job"
      move={move("job.name")}
      args={{ name: name.value }}
      drafts={[name]}
      action="Name it"
    >
      <Field label="The job" placeholder="The Governor's Ledger" draft={name} autofocus />
    </MoveDialog>
  );
}

function SettingsDialog() {
  return (
    <Dialog title="Table settings">
      <Rename
        id="table"
        label="The crew's name"
        name={part("name")}
        rename={(name) => send("table.rename", { name })}
      />
      <Switch on={part("public_chat")} onChange={(on) => send("chat.open", { public: on })}>
        Spectators can read the chat, from now on
      </Switch>
      <Switch on={part("open_archive")} onChange={(on) => send("archive.open", { public: on })}>
        Spectators can read and replay earlier sessions
      </Switch>
      <Export />
      <section class="stack ruled">
        <Item opens={<DeleteDialog />}>Delete this table…</Item>
      </section>
    </Dialog>
  );
}

function Export() {
  const saving = useRequest(async () =>
    saveAs(`${part("name")}.ninthbox`, await ask<Blob>("/export", { file: true })),
  );
  return (
    <section class="stack ruled">
      <Button busy={saving.busy} onClick={saving.run}>
        Export the campaign
      </Button>
      {saving.problem}
      <p class="dim">
        One file with the whole history and your secrets, but no links and nobody else's whispers.
        Any Ninth Box can import it from its front page.
      </p>
    </section>
  );
}

function DeleteDialog() {
  const [typed, setTyped] = useState("");
  const sure = typed.trim().toLowerCase() === "delete";
  async function erase() {
    if (!(await changeKeys("", { method: "DELETE" }))) return;
    forget(held);
    // The whole window, since the table may be in one of the sample's frames.
    open("/", "_top");
  }
  return (
    <Dialog title={`Delete ${part("name")}?`}>
      <Form look="stack hurt" onSubmit={erase}>
        <p>
          Every character, note and line of the story goes, for everyone. This cannot be undone.
        </p>
        <p class="dim">
          The server's automatic backups of this table are deleted with it, within a minute.
          Exports, and backups that the host made by hand, keep their copies.
        </p>
        <Field autofocus label="Type “delete” to confirm" draft={{ value: typed, set: setTyped }} />
        <Button submit look="button primary" why={!sure && "Type “delete” first."}>
          Delete the table for good
        </Button>
      </Form>
    </Dialog>
  );
}
