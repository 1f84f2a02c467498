import { TroubleNote } from "../cards/Trouble";
import { Button } from "../controls/Button";
import { Dialog, openDialog } from "../controls/Dialog";
import { Stepper } from "../controls/Stepper";
import { send } from "../link/connection";
import { characters, inOrder, isAway, isInPlay, move, view } from "../link/view";
import { ActionButtons } from "../moves/ActionRoll";
import { NewCharacterDialog } from "../moves/NewCharacter";
import { myCharacter } from "../table/place";
import { Member } from "./Member";

export function Crew() {
  const { crew, seats, held_trouble } = view.value;
  const all = characters.value;
  const playing = new Set(all.map((character) => character.seat));
  const sittingIn = inOrder(seats).filter(({ id, role }) => role === "player" && !playing.has(id));
  const held = inOrder(held_trouble).filter((trouble) => trouble.held);
  return (
    <aside class="crew column" aria-label="Crew">
      <header>
        <h2 class="eyebrow">
          Crew · Level {crew.level} · {crew.funds} funds
        </h2>
        {move("crew.set") && (
          <Button look="link" label="Edit the crew" onClick={() => openDialog(<CrewDialog />)}>
            Edit
          </Button>
        )}
      </header>
      <ul>
        {[...all.filter(isInPlay), ...all.filter((each) => !isInPlay(each))].map((character) => (
          <li key={character.id}>
            <Member character={character} />
            {character === myCharacter.value && <ActionButtons character={character} />}
          </li>
        ))}
        {sittingIn.map((seat) => (
          <li key={seat.id} class="dim">
            <bdi>{seat.name}</bdi> · no character yet{isAway(seat.id) && " · away"}
          </li>
        ))}
      </ul>
      {all.length === 0 && <p class="dim">Characters appear here as they are made.</p>}
      {move("character.create") && (
        <Button look="button quiet" onClick={() => openDialog(<NewCharacterDialog />)}>
          + Character
        </Button>
      )}
      {held.length > 0 && (
        <section class="stack held-trouble">
          <h2 class="eyebrow">Held trouble · Only you</h2>
          {held.map((trouble) => (
            <TroubleNote key={trouble.id} trouble={trouble} />
          ))}
        </section>
      )}
    </aside>
  );
}

function CrewDialog() {
  const { level, funds } = view.value.crew;
  return (
    <Dialog title="The crew">
      <Stepper label="Level" value={level} onChange={(level) => send("crew.set", { level })} />
      <Stepper label="Funds" value={funds} onChange={(funds) => send("crew.set", { funds })} />
    </Dialog>
  );
}
