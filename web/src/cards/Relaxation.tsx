import { useState } from "preact/hooks";
import { MoveButton } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { fortuneChoices, statName } from "../dice/stats";
import { characterOf, move } from "../link/view";
import { RelaxStat, relaxLabel } from "../moves/Relax";
import type { CharacterView, RelaxationView } from "../protocol";
import { Card, ForPlayer } from "./Card";
import { Headline } from "./Headline";

export function RelaxationCard({ card }: { card: RelaxationView }) {
  const character = characterOf(card.character) as CharacterView;
  const [stat, setStat] = useState<string | null>(null);
  const confirming = move("relax.confirm", card.id);
  const invited = card.stage === "offered";
  return (
    <Card
      card={card}
      tone="present"
      labels={[invited ? "Invited along" : "Relaxing", character.name]}
    >
      <Headline>{card.activity}</Headline>
      {card.stat && <p class="dim">The suggested stat is {statName(card.stat)}.</p>}
      {confirming && (
        <>
          <Choices
            titled
            label="Or roll on something else"
            choices={fortuneChoices(character).filter(({ value }) => value !== card.stat)}
            busy={confirming.busy}
            onChoose={(other) => confirming.make({ stat: other })}
          />
          <div class="actions">
            <MoveButton move={confirming} args={{ stat: card.stat }} look="button primary">
              Roll {statName(card.stat)} and clear the stress
            </MoveButton>
          </div>
        </>
      )}
      <ForPlayer of={character}>
        {invited && <RelaxStat character={character} stat={stat} onChoose={setStat} />}
        <div class="actions">
          <MoveButton move={move("relax.withdraw", card.id)} look="button quiet">
            {invited ? "Not this time" : "Withdraw"}
          </MoveButton>
          <MoveButton move={move("relax.join", card.id)} args={{ stat }} look="button primary">
            {relaxLabel(stat)}
          </MoveButton>
        </div>
      </ForPlayer>
    </Card>
  );
}
