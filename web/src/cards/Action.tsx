import { Caution, MoveButton } from "../controls/Button";
import { diceCount, Odds } from "../dice/Odds";
import { characterOf, isMine, move, title } from "../link/view";
import type { ActionRollView, CharacterView } from "../protocol";
import { Bargains } from "./Bargains";
import { Card, ForPlayer } from "./Card";
import { Consequence } from "./Consequence";
import { Angles, Assessing, Stance, WaitingSetups } from "./Footing";
import { Headline } from "./Headline";
import { Situation } from "./Situation";
import { Boosts, Terms } from "./Terms";

export interface RollProps {
  card: ActionRollView;
  roller: CharacterView;
}

export function ActionCard({ card }: { card: ActionRollView }) {
  const roller = characterOf(card.character) as CharacterView;
  const kind = card.flashback ? "Flashback roll" : card.team ? "Teamwork roll" : "Action roll";
  return (
    <Card
      card={card}
      tone={card.flashback ? "past" : "present"}
      labels={[
        card.roll || card.stage === "terms" ? kind : "Consequence",
        roller.name,
        card.action && title(card.action),
      ]}
    >
      {card.stage === "terms" ? (
        <Unrolled card={card} roller={roller} />
      ) : (
        <Consequence card={card} roller={roller} />
      )}
    </Card>
  );
}

function Unrolled({ card, roller }: RollProps) {
  const roll = move("action.roll", card.id);
  const boosts = <Boosts card={card} roller={roller} />;
  const plain = card.action ? `${roller.name} rolls ${title(card.action)}` : "Which action?";
  return (
    <>
      <div class="goal">
        <Headline>{card.goal || plain}</Headline>
        {card.pool && <b class="pool">{diceCount(card.pool.dice)}</b>}
      </div>
      {card.footing && <Stance footing={card.footing} />}
      <Terms card={card} roller={roller} />
      {isMine(roller) && boosts}
      {card.pool && <Odds pool={card.pool} />}
      <Bargains card={card} roller={roller} />
      {card.footing && !card.team && <Assessing card={card} footing={card.footing} />}
      {card.footing && <WaitingSetups card={card} footing={card.footing} />}
      <Situation card={card} roller={roller} />
      {card.footing && <Angles card={card} footing={card.footing} />}
      <ForPlayer of={roller}>
        {!isMine(roller) && boosts}
        <Caution move={roll} />
        <div class="actions">
          <MoveButton move={move("action.cancel", card.id)} look="button quiet">
            Cancel
          </MoveButton>
          <MoveButton move={roll} look="button primary" />
        </div>
      </ForPlayer>
    </>
  );
}
