import { Button } from "../controls/Button";
import { type Choice, Choices } from "../controls/Choices";
import { closeAfter, Dialog } from "../controls/Dialog";
import { Field } from "../controls/Field";
import { RemoveButton } from "../controls/RemoveButton";
import { Rename } from "../controls/Rename";
import { Stepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { useDraft } from "../link/drafts";
import { inOrder, isGm, isSeated, move, part } from "../link/view";
import { MoveDialog } from "../moves/MoveDialog";
import type { ClockView, Visibility } from "../protocol";
import { CLOCK_CREATE } from "../protocol";
import { Pie, progressOf } from "./Pie";

const USUAL_SIZES = [4, 6, 8, 12];
const VISIBILITIES: Choice<Visibility>[] = [
  { value: "public", label: "Public", gloss: "Everyone sees it all" },
  { value: "veiled", label: "Veiled", gloss: "They see its name" },
  { value: "secret", label: "Secret", gloss: "Only the GM knows" },
];

/** A seat can work any clock whose progress it is shown. */
export function canWork(clock: ClockView) {
  return isSeated.value && clock.filled !== undefined;
}

export function Size({ size, onChange }: { size: number; onChange: (size: number) => unknown }) {
  return <Stepper label="Segments" value={size} {...CLOCK_CREATE.size} onChange={onChange} />;
}

function WhoSees(props: { chosen: Visibility; onChoose: (visibility: Visibility) => unknown }) {
  return isGm.value ? (
    <Choices label="Who sees it" look="tile" choices={VISIBILITIES} {...props} />
  ) : null;
}

export function NewClockDialog() {
  const name = useDraft("clock:name", "");
  const size = useDraft("clock:size", 6);
  const visibility = useDraft<Visibility>("clock:visibility", "public");
  return (
    <MoveDialog
      help="clocks"
      title="A new clock"
      move={move("clock.create")}
      args={{
        name: name.value.trim(),
        size: size.value,
        visibility: isGm.value ? visibility.value : "public",
      }}
      drafts={[name, size, visibility]}
      action="Start the clock"
    >
      <Field
        required
        autofocus
        label="What is coming?"
        placeholder="The harbor alarm"
        draft={name}
      />
      <div class="row sizes">
        <Choices
          label="Size"
          choices={USUAL_SIZES.map((value) => ({
            value,
            label: (
              <>
                <Pie size={value} filled={0} /> {value}
              </>
            ),
          }))}
          chosen={size.value}
          onChoose={size.set}
        />
        <Size size={size.value} onChange={size.set} />
      </div>
      <WhoSees chosen={visibility.value} onChoose={visibility.set} />
    </MoveDialog>
  );
}

export function ClockDialog({ id }: { id: string }) {
  const shown = part("clocks")[id];
  if (shown?.filled === undefined)
    return <Dialog title="Clock">That clock has gone from view.</Dialog>;
  const { name, size, filled, visibility } = shown;
  const clock = { clock: id };
  return (
    <Dialog title={name} help="clocks">
      <div class="row clock-face">
        <Pie size={size} filled={filled} />
        <div class="stack">
          <Stepper
            label="Filled"
            value={filled}
            most={size}
            onChange={(_, ticks) => send("clock.tick", { ...clock, ticks })}
          />
          <Size size={size} onChange={(size) => send("clock.edit", { ...clock, size })} />
        </div>
      </div>
      <WhoSees
        chosen={visibility}
        onChoose={(visibility) => send("clock.show", { ...clock, visibility })}
      />
      <Rename
        id={id}
        label="Name"
        name={name}
        rename={(name) => send("clock.edit", { ...clock, name })}
      />
      <div class="row">
        <Button onClick={() => closeAfter(send("clock.reset", clock))}>Reset</Button>
        <Button repeats onClick={() => send("clock.move", { ...clock, way: "earlier" })}>
          Move earlier
        </Button>
        <Button repeats onClick={() => send("clock.move", { ...clock, way: "later" })}>
          Move later
        </Button>
        <Button onClick={() => closeAfter(send("clock.archive", clock))}>Put away</Button>
      </div>
    </Dialog>
  );
}

export function ArchiveDialog() {
  const putAway = inOrder(part("clocks")).filter((clock) => clock.archived);
  return (
    <Dialog title="Clocks put away">
      {putAway.length === 0 && <p class="dim">There are none.</p>}
      {putAway.map((clock) => (
        <div key={clock.id} class="clock" data-visibility={clock.visibility}>
          <span class="face">
            <Pie size={clock.size} filled={clock.filled} />
          </span>
          <span class="words">
            <span dir="auto">{clock.name}</span>
            <small>{progressOf(clock)}</small>
          </span>
          {canWork(clock) && (
            <Button onClick={() => send("clock.archive", { clock: clock.id, archived: false })}>
              Bring back
            </Button>
          )}
          {isGm.value && (
            <RemoveButton
              name={clock.name}
              onRemove={() => send("clock.remove", { clock: clock.id })}
            >
              Remove
            </RemoveButton>
          )}
        </div>
      ))}
    </Dialog>
  );
}
