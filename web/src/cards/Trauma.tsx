import { useState } from "preact/hooks";
import { Caution, MoveButton } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { isMine, move, playerOf, rules, title } from "../link/view";
import type { CharacterView } from "../protocol";
import { ForPlayer, Frame } from "./Card";

export function TraumaCard({ character }: { character: CharacterView }) {
  const [trauma, setTrauma] = useState("");
  const choosing = move("trauma.choose", character.id);
  const mine = isMine(character);
  return (
    <Frame
      help="stress"
      tone="hurt"
      labels={["Trauma", character.name]}
      whose={mine ? "Your move" : `Waiting on ${playerOf(character)}`}
      mine={mine}
    >
      <p class="headline">What has this done to {character.name}?</p>
      <ForPlayer of={character}>
        <Choices
          label="Trauma"
          look="tile"
          choices={Object.entries(rules.value.trauma.names).map(([value, gloss]) => ({
            value,
            label: value,
            gloss,
            why: character.traumas.includes(value) && `${character.name} is already ${value}.`,
          }))}
          chosen={trauma}
          onChoose={setTrauma}
        />
        <WayOut character={character} />
        <Caution move={choosing} />
        <div class="actions">
          <MoveButton
            move={choosing}
            args={{ trauma }}
            look="button primary"
            why={!trauma && "Pick a trauma first."}
            onDone={() => setTrauma("")}
          >
            {trauma ? `Become ${trauma}` : "Pick a trauma"}
          </MoveButton>
        </div>
      </ForPlayer>
    </Frame>
  );
}

export function WayOut({ character }: { character: CharacterView }) {
  const noting = move("character.out", character.id);
  if (!noting) return null;
  return (
    <Choices<string | null>
      titled
      label={`How is ${character.name} out of action?`}
      choices={rules.value.trauma.ways_out.map((value) => ({ value, label: title(value) }))}
      chosen={character.way_out}
      onChoose={(how) => how && noting.make({ how })}
    />
  );
}
