import { Button } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { closeDialog, confirmFirst, Dialog, openDialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { Form } from "../controls/Form";
import { presence } from "../link/connection";
import { useDraft } from "../link/drafts";
import { inOrder, isAway, isGm, isSeated, move, view } from "../link/view";
import type { Phase } from "../protocol";
import { InviteDialog } from "./Invite";

export const PHASES: Record<Phase, string> = {
  free: "Free play",
  job: "On a job",
  downtime: "Downtime",
};

export function setPhase(phase: Phase) {
  const setting = move("phase.set");
  if (!setting || phase === view.value.phase) return;
  if (!setting.warning) return setting.make({ phase });
  const question = `Change to “${PHASES[phase]}”?`;
  confirmFirst(question, setting.warning, "Cancel the cards and go on", () =>
    setting.make({ phase, confirm: true }),
  );
}

export function TopBar() {
  const { name, phase, job, seats } = view.value;
  const watching = presence.value?.watching ?? 0;
  const noGm = inOrder(seats).every((seat) => seat.role !== "gm" || isAway(seat.id));
  return (
    <header class="top-bar">
      <h1 dir="auto">
        <a href="/">{name}</a>
      </h1>
      {isGm.value ? (
        <Choices
          label="Phase"
          look="segment"
          choices={(Object.keys(PHASES) as Phase[]).map((value) => ({
            value,
            label: PHASES[value],
          }))}
          chosen={phase}
          onChoose={setPhase}
        />
      ) : (
        <span class="pill phase">{PHASES[phase]}</span>
      )}
      {move("job.name") ? (
        <Button look="button quiet job" onClick={() => openDialog(<JobDialog />)}>
          {job?.name || "Name the job"}
        </Button>
      ) : (
        <span class="dim job">{job?.name}</span>
      )}
      <span class="dim present">
        {[
          !isGm.value && noGm && "The GM is away",
          !isSeated.value && "You are watching",
          watching > 0 && `${watching} watching`,
        ]
          .filter(Boolean)
          .join(" · ")}
      </span>
      {isGm.value && <Button onClick={() => openDialog(<InviteDialog />)}>Invite</Button>}
    </header>
  );
}

function JobDialog() {
  const name = useDraft("job", view.value.job?.name ?? "");
  const naming = move("job.name");
  async function save() {
    if (!(await naming?.make({ name: name.value }))) return;
    name.clear();
    closeDialog();
  }
  return (
    <Dialog title="Name the job">
      <Form onSubmit={save}>
        <Field label="The job" placeholder="The Governor's Ledger" draft={name} autofocus />
        <Button submit look="button primary" busy={naming?.busy}>
          Name it
        </Button>
      </Form>
    </Dialog>
  );
}
