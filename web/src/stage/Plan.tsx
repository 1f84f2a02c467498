import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Dialog, openDialog } from "../controls/Dialog";
import { isolated } from "../controls/direction";
import { send } from "../link/connection";
import { useHistory } from "../link/history";
import { characterOf, inOrder, isGm, part, past, title } from "../link/view";
import type { Beat, Pin } from "../protocol";
import { dateOf } from "../story/Line";

const BEATS_ON_THE_TABLE = 3;

/** What they are called now. */
function nameIn({ character, who }: Pin | Beat) {
  return characterOf(character)?.name ?? who;
}

function details(pin: Pin) {
  const price = pin.paid ?? (pin.cost ? `${pin.cost} stress` : "free");
  const open = Object.values(part("cards")).some(
    (card) => card.kind === "action" && card.flashback === pin.id,
  );
  const unrolled = open ? "not rolled yet" : "never rolled";
  const result = pin.outcome ? title(pin.outcome) : pin.roll === "action" && unrolled;
  return [pin.when, nameIn(pin), price, result].filter(Boolean).join(" · ");
}

interface TimelineProps {
  pins: Pin[];
  beats: Beat[];
  movable?: boolean;
  children?: ComponentChildren;
}

/** Flashbacks in story time, and then the key moments of the job itself. */
function Timeline({ pins, beats, movable, children }: TimelineProps) {
  return (
    <ol>
      {pins.map((pin) => (
        <li key={pin.id} data-outcome={pin.outcome}>
          <p dir="auto" title={pin.setup}>
            {pin.setup}
          </p>
          <small>{isolated(details(pin))}</small>
          {movable && (
            <div class="chips">
              {(["earlier", "later"] as const).map((way) => (
                <Button
                  key={way}
                  look="chip"
                  onClick={() => send("plan.move", { pin: pin.id, way })}
                >
                  {title(way)}
                </Button>
              ))}
            </div>
          )}
        </li>
      ))}
      {beats.map((beat) => (
        <li key={beat.id} class="now" data-outcome={beat.outcome}>
          <p dir="auto">{beat.what}</p>
          <small>
            {isolated([nameIn(beat), title(beat.outcome ?? "")].filter(Boolean).join(" · "))}
          </small>
        </li>
      ))}
      {children}
    </ol>
  );
}

export function Plan() {
  const [pins, beats] = [inOrder(part("plan")), inOrder(part("beats"))];
  const [movable, setMovable] = useState(false);
  if (pins.length + beats.length === 0) return null;
  return (
    <section class="plan">
      <header class="row">
        <h2 class="eyebrow">The plan, as it turns out</h2>
        {isGm.value && pins.length > 1 && (
          <Button look="link" onClick={() => setMovable(!movable)}>
            {movable ? "Done reordering" : "Reorder"}
          </Button>
        )}
        {!past.value && (
          <Button look="link" onClick={() => openDialog(<JobsDialog />)}>
            All of it
          </Button>
        )}
      </header>
      <Timeline
        pins={pins}
        beats={beats.slice(-BEATS_ON_THE_TABLE)}
        movable={movable && isGm.value}
      >
        <li class="now">
          <p dir="auto">{part("job")?.name || "The job"}</p>
          <small>Now</small>
        </li>
      </Timeline>
    </section>
  );
}

export function JobsDialog() {
  const { found, problem, readOn } = useHistory({ only: "jobs" }, part("jobs_done"));
  const job = part("job");
  return (
    <Dialog title="Jobs, as they turned out">
      {job && (
        <section class="plan upright">
          <h3 dir="auto">{job.name || "This job"}</h3>
          <Timeline pins={inOrder(part("plan"))} beats={inOrder(part("beats"))} />
        </section>
      )}
      {found?.lines.map((line) => (
        <section key={line.id} class="plan upright">
          <h3 dir="auto">{line.job?.name || "A job"}</h3>
          <small>Ended {dateOf(line)}</small>
          <Timeline pins={line.job?.pins ?? []} beats={line.job?.beats ?? []} />
        </section>
      ))}
      {!job && found?.lines.length === 0 && <p class="dim">Each job's plan is kept here.</p>}
      {problem && <p class="caution">{problem}</p>}
      {found?.more && <Button onClick={readOn}>Earlier jobs</Button>}
    </Dialog>
  );
}
