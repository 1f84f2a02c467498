import { Button, MoveButton } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { confirmFirst, openDialog } from "../controls/Dialog";
import { isolated } from "../controls/direction";
import { toast } from "../controls/Toasts";
import { presence, send } from "../link/connection";
import { isGm, isGmHere, move, part } from "../link/view";
import type { Phase } from "../protocol";
import { InviteDialog } from "../seats/Invite";
import { JobDialog, MenuButton } from "./Menu";

export const PHASES: Record<Phase, string> = {
  free: "Free play",
  job: "On a job",
  downtime: "Downtime",
};

export function setPhase(phase: Phase) {
  const setting = move("phase.set");
  if (!setting || phase === part("phase")) return;
  const warning = part("phase_warnings")?.[phase];
  if (!warning) return setting.make({ phase });
  const action = setting.warning ? "Cancel the cards and go on" : "Go on anyway";
  confirmFirst(`Change to “${PHASES[phase]}”?`, warning, action, () =>
    setting.make({ phase, confirm: true }),
  );
}

export function TopBar() {
  const [phase, job] = [part("phase"), part("job")];
  const watching = presence.value?.watching ?? 0;
  return (
    <header class="top-bar">
      <h1 dir="auto">
        <a href="/" target="_top">
          {part("name")}
        </a>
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
        {[!isGm.value && !isGmHere() && "The GM is away", watching > 0 && `${watching} watching`]
          .filter(Boolean)
          .join(" · ")}
      </span>
      <Undo />
      {isGm.value && (
        <Button look="button inviting" onClick={() => openDialog(<InviteDialog />)}>
          Invite
        </Button>
      )}
      <MoveButton move={move("safety.pause")} label="Pause the table">
        ✕ Pause
      </MoveButton>
      <MenuButton />
    </header>
  );
}

function Undo() {
  const undoing = move("undo");
  async function undo() {
    const { code, message = "" } = await send(
      "undo",
      { ...undoing?.args },
      { offer: "undo", quiet: true },
    );
    if (code === "refused") {
      confirmFirst("Go past this move?", message, "Leave it, and go to the one before", () =>
        undoing?.make({ skip: true }),
      );
    } else if (code) toast(message);
  }
  return (
    <MoveButton move={undoing} look="button quiet undo" onClick={undo}>
      Undo <small title={undoing?.label}>{isolated(undoing?.label ?? "")}</small>
    </MoveButton>
  );
}
