import { MoveButton } from "../controls/Button";
import { isGm, isMine, move } from "../link/view";
import type { CharacterView } from "../protocol";
import { Frame } from "./Card";

export function DeathCard({ character }: { character: CharacterView }) {
  return (
    <Frame
      help="harm"
      tone="hurt"
      labels={["Fatal harm", character.name, character.fatal_harm]}
      whose={isGm.value ? "Your call" : "Waiting on the GM"}
      mine={isGm.value}
      own={isMine(character)}
    >
      <p class="headline">Is this the end of {character.name}?</p>
      <p class="dim">There is no box left for this harm.</p>
      <div class="actions">
        <MoveButton move={move("death.spare", character.id)}>They live</MoveButton>
        <MoveButton move={move("death.confirm", character.id)} look="button primary" />
      </div>
    </Frame>
  );
}
