import { computed } from "@preact/signals";
import { Button, MoveButton } from "../controls/Button";
import { openDialog } from "../controls/Dialog";
import { send } from "../link/connection";
import { inOrder, isSeated, move, part } from "../link/view";
import type { ClockView } from "../protocol";
import { ArchiveDialog, ClockDialog, canWork, NewClockDialog } from "./Dialogs";
import { Pie, progressOf } from "./Pie";

const HIDDEN = { public: "", veiled: "veiled", secret: "only you" };

export const runningClocks = computed(() => {
  const running = inOrder(part("clocks")).filter((clock) => !clock.archived);
  const isSecret = (clock: ClockView) => Number(clock.visibility === "secret");
  return running.sort((a, b) => isSecret(a) - isSecret(b));
});

export function Clocks() {
  const running = runningClocks.value;
  const putAway = Object.keys(part("clocks")).length - running.length;
  if (running.length === 0 && !isSeated.value) return null;
  return (
    <section
      class="clocks"
      aria-label="Clocks"
      data-empty={running.length === 0}
      // With no buttons in it, a keyboard could not scroll it.
      tabIndex={running.some(canWork) || running.length === 0 ? undefined : 0}
    >
      {running.map((clock) => (
        <Clock key={clock.id} clock={clock} />
      ))}
      <div class="row">
        {putAway > 0 && isSeated.value && (
          <Button look="button quiet" onClick={() => openDialog(<ArchiveDialog />)}>
            {putAway} put away
          </Button>
        )}
        <MoveButton
          move={move("clock.create")}
          look="button quiet"
          onClick={() => openDialog(<NewClockDialog />)}
        >
          + Clock
        </MoveButton>
      </div>
    </section>
  );
}

function Clock({ clock }: { clock: ClockView }) {
  const ticking = canWork(clock);
  const pie = <Pie size={clock.size} filled={clock.filled} />;
  const words = (
    <>
      <span dir="auto">{clock.name}</span>
      <small>
        {[progressOf(clock), clock.filled !== undefined && HIDDEN[clock.visibility]]
          .filter(Boolean)
          .join(" · ")}
      </small>
    </>
  );
  return (
    <div class="clock" data-visibility={clock.visibility}>
      {ticking ? (
        <>
          <Button
            repeats
            look="face"
            label={`Tick ${clock.name}`}
            onClick={() => send("clock.tick", { clock: clock.id })}
          >
            {pie}
          </Button>
          <Button look="words" onClick={() => openDialog(<ClockDialog id={clock.id} />)}>
            {words}
          </Button>
        </>
      ) : (
        <>
          <span class="face">{pie}</span>
          <span class="words">{words}</span>
        </>
      )}
    </div>
  );
}
