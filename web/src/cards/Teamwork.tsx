import { Caution, MoveButton } from "../controls/Button";
import { CardDice } from "../dice/Dice";
import { characterOf, characters, inOrder, isMine, move, part, tier, title } from "../link/view";
import type { ActionRollView, TeamworkView } from "../protocol";
import { needsMe } from "../table/attention";
import { Card, ForPlayer } from "./Card";
import { Assessing } from "./Footing";
import { Headline } from "./Headline";
import { ForAnyPlayer } from "./Terms";

const STANDING: Partial<Record<ActionRollView["stage"], string>> = {
  terms: "Yet to roll",
  sharing: "Deciding",
  agreed: "Will pay",
};

/** A roll that has been thrown for a team shows on the team's card, and has none of its own. */
export function isOnTeamCard(card: ActionRollView) {
  return card.team !== null && card.roll !== null;
}

export function TeamworkCard({ card }: { card: TeamworkView }) {
  const rolls = card.rolls.map((id) => part("cards")[id] as ActionRollView);
  const price = part("rules").stress.teamwork;
  const deciding = rolls.some((roll) => isOnTeamCard(roll) && needsMe(roll));
  const unrolled = rolls.find((roll) => roll.stage === "terms");
  return (
    <Card
      card={card}
      tone="present"
      labels={["Teamwork", title(card.action)]}
      {...(deciding && { mine: true, whose: "Your move" })}
    >
      <Headline>{card.goal || `Everyone rolls ${title(card.action)}`}</Headline>
      {unrolled?.footing && <Assessing card={unrolled} footing={unrolled.footing} />}
      <ul class="team">
        {rolls.map((roll) => (
          <Part key={roll.id} roll={roll} />
        ))}
        {card.cohort_roll && (
          <li>
            <b dir="auto">{card.cohort}</b>
            <CardDice roll={card.cohort_roll} />
          </li>
        )}
      </ul>
      <p class="dim">
        {card.leader
          ? `The best result counts for all. ${characterOf(card.leader)?.name} leads, and marks ${price} stress for each bad one.`
          : `If everyone marks ${price} stress, the best result counts for all. Otherwise nobody pays, and each keeps their own.`}
      </p>
      <ForAnyPlayer moves={(id) => move("team.join", card.id, id)} summary="Join for a player" />
      <div class="chips">
        {inOrder(tier.value?.cohorts).map(({ cohort }) => (
          <MoveButton
            key={cohort.id}
            move={move("team.cohort", card.id)}
            args={{ cohort: cohort.id }}
            look="chip"
          >
            + Bring {cohort.name}
          </MoveButton>
        ))}
      </div>
      {card.stage === "price" && rolls.map((roll) => <Deciding key={roll.id} roll={roll} />)}
    </Card>
  );
}

function Part({ roll }: { roll: ActionRollView }) {
  const name = characterOf(roll.character)?.name;
  return (
    <li>
      <b dir="auto">{name}</b>
      {roll.roll && <CardDice roll={roll.roll} />}
      <small>{STANDING[roll.stage]}</small>
      <MoveButton move={move("card.close", roll.id)} look="link" label={`Drop ${name}`}>
        Drop
      </MoveButton>
    </li>
  );
}

function Deciding({ roll }: { roll: ActionRollView }) {
  const paying = move("team.pay", roll.id);
  const roller = characterOf(roll.character);
  const several = characters.value.filter(isMine).length > 1;
  return (
    <ForPlayer of={roller}>
      {several && <small>For {roller?.name}</small>}
      <Caution move={paying} />
      <div class="actions">
        <MoveButton move={move("team.refuse", roll.id)} look="button quiet">
          Each keeps their own
        </MoveButton>
        <MoveButton move={paying} look="button primary" />
      </div>
    </ForPlayer>
  );
}
