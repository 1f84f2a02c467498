import { Button, MoveButton } from "../controls/Button";
import { closeAfter, Dialog, openDialog } from "../controls/Dialog";
import { Boxes } from "../crew/Stress";
import { move, rules } from "../link/view";
import { ActionButtons } from "../moves/ActionRoll";
import type { CharacterView } from "../protocol";
import { AbilityDialog } from "./Abilities";

export function Experience({ character }: { character: CharacterView }) {
  const { advance } = rules.value.xp;
  return (
    <section class="stack ruled xp">
      <h3 class="eyebrow">Experience</h3>
      <div
        class="stress"
        role="img"
        aria-label={`${character.xp} xp, of ${advance} for an advance`}
      >
        <Boxes boxes={advance} marked={character.xp} promised={0} />
        <b>{character.xp}</b>
      </div>
      <Advancing character={character} />
    </section>
  );
}

export function Advancing({ character }: { character: CharacterView }) {
  return (
    <MoveButton
      move={move("advance.action", character.id)}
      look="chip"
      onClick={() => openDialog(<AdvanceDialog character={character} />)}
    >
      Spend {rules.value.xp.advance} xp
    </MoveButton>
  );
}

function AdvanceDialog({ character }: { character: CharacterView }) {
  const raise = (action: string) =>
    closeAfter(move("advance.action", character.id)?.make({ action }));
  return (
    <Dialog title={`${character.name} advances`}>
      <p class="dim">Add a dot to an action.</p>
      <ActionButtons character={character} verb="Raise" onChoose={raise} />
      <Button onClick={() => openDialog(<AbilityDialog character={character.id} bought />)}>
        Or learn a special ability
      </Button>
    </Dialog>
  );
}
