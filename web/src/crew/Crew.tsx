import { TroubleNote } from "../cards/Trouble";
import { Button, MoveButton } from "../controls/Button";
import { openDialog } from "../controls/Dialog";
import {
  characters,
  fundsName,
  inOrder,
  isAway,
  isInPlay,
  levelName,
  move,
  part,
  standing,
  tier,
} from "../link/view";
import { ActionButtons } from "../moves/ActionRoll";
import { NewCharacterDialog } from "../moves/NewCharacter";
import { Counters } from "../sheet/Counters";
import { Pane } from "../table/Pane";
import { myCharacter } from "../table/place";
import { CrewSheet } from "./CrewSheet";
import { Member } from "./Member";
import { Notoriety } from "./Standing";

export function Crew() {
  const [crew, seats] = [part("crew"), part("seats")];
  const all = characters.value;
  const playing = new Set(all.map((character) => character.seat));
  const sittingIn = inOrder(seats).filter(({ id, role }) => role === "player" && !playing.has(id));
  const held = inOrder(part("held_trouble")).filter((trouble) => trouble.held);
  return (
    <Pane tab="crew" look="crew column" label="Crew">
      <header>
        <h2 class="eyebrow">
          Crew · {levelName.value} {tier.value?.level ?? crew.level} · {crew.funds}{" "}
          {fundsName.value}
        </h2>
        <Button look="link" label="The crew's sheet" onClick={() => openDialog(<CrewSheet />)}>
          Sheet
        </Button>
      </header>
      {tier.value && <Notoriety crew={tier.value} />}
      <Counters values={standing.value.counters} editable={Boolean(move("counter.set"))} />
      <ul>
        {[...all.filter(isInPlay), ...all.filter((each) => !isInPlay(each))].map((character) => (
          <li key={character.id}>
            <Member character={character} helped={character === myCharacter.value} />
            <MoveButton move={move("character.return", character.id)} look="link" />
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
    </Pane>
  );
}
