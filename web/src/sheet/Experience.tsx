import { Button } from "../controls/Button";
import { closeAfter, Dialog, openDialog } from "../controls/Dialog";
import { Track } from "../controls/Track";
import { Helped } from "../help/Help";
import { move, rules, standing, title } from "../link/view";
import { ActionButtons } from "../moves/ActionRoll";
import type { CharacterView } from "../protocol";
import { AbilityDialog } from "./Abilities";

export function xpOn(character: CharacterView, track: string) {
  return track in rules.value.attributes ? (character.attribute_xp[track] ?? 0) : character.xp;
}

export function Experience({ character }: { character: CharacterView }) {
  const tracks = Object.entries(standing.value.tracks);
  return (
    <section class="stack ruled xp">
      <Helped on="xp">Experience</Helped>
      {tracks.map(([track, length]) => (
        <Track
          key={track}
          label={tracks.length > 1 ? title(track) : "Xp"}
          value={xpOn(character, track)}
          length={length}
          tone="good"
        />
      ))}
      <Advancing character={character} />
    </section>
  );
}

export function Advancing({ character }: { character: CharacterView }) {
  if (!move("advance.action", character.id) && !move("advance.ability", character.id)) return null;
  return (
    <Button look="chip" onClick={() => openDialog(<AdvanceDialog character={character} />)}>
      {rules.value.xp.attribute_track ? "Spend a full track" : `Spend ${rules.value.xp.advance} xp`}
    </Button>
  );
}

function AdvanceDialog({ character }: { character: CharacterView }) {
  const raising = move("advance.action", character.id);
  return (
    <Dialog title={`${character.name} advances`}>
      {raising && (
        <>
          <p class="dim">Add a dot to an action.</p>
          <ActionButtons
            character={character}
            verb="Raise"
            open={character.raisable}
            onChoose={(action) => closeAfter(raising.make({ action }))}
          />
        </>
      )}
      {move("advance.ability", character.id) && (
        <Button onClick={() => openDialog(<AbilityDialog character={character.id} bought />)}>
          {raising ? "Or learn a special ability" : "Learn a special ability"}
        </Button>
      )}
    </Dialog>
  );
}
