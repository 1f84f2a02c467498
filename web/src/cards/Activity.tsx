import { useState } from "preact/hooks";
import { Caution, MoveButton } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { CardDice } from "../dice/Dice";
import { diceCount, OddsBar, percent } from "../dice/Odds";
import { ExtraActivity, type Purse, Purses, purseFor } from "../downtime/Purses";
import { send } from "../link/connection";
import { characterOf, move, rules, title } from "../link/view";
import type { ActivityView, CharacterView, OverindulgenceView } from "../protocol";
import { Card, ForPlayer, useSettling } from "./Card";
import { Headline } from "./Headline";

const OUTCOMES = ["bad", "mixed", "good", "critical"] as const;

export function ActivityCard({ card }: { card: ActivityView }) {
  const character = characterOf(card.character) as CharacterView;
  return (
    <Card
      card={card}
      tone="present"
      labels={[title(card.activity), character.name, `${card.source} ${card.dice}`]}
    >
      <div class="goal">
        <Headline>{card.about || title(card.activity)}</Headline>
        {card.roll ? (
          <CardDice roll={card.roll} />
        ) : (
          <b class="pool">{diceCount(card.pool.dice)}</b>
        )}
      </div>
      {!card.roll && <OddsBar pool={card.pool} />}
      <ul class="results">
        {OUTCOMES.map((outcome, rank) => (
          <li key={outcome}>
            <small>
              {title(outcome)} {!card.roll && percent(card.pool[outcome])}
            </small>
            {title(card.results[rank] ?? "")}
          </li>
        ))}
      </ul>
      <ForPlayer of={character}>
        <Doing card={card} character={character} />
      </ForPlayer>
    </Card>
  );
}

function Doing({ card, character }: { card: ActivityView; character: CharacterView }) {
  const [picked, setPurse] = useState<Purse>();
  const purse = purseFor(character, picked);
  const [rolling, buying] = [move("activity.roll", card.id), move("activity.buy", card.id)];
  const settling = useSettling(card.stage);
  const terms = [
    { value: "helped" as const, label: "A friend helps +1" },
    {
      value: "pushed" as const,
      label: `Push +1 · ${rules.value.stress.push} stress`,
      why: !card.pushed && (card.bar_to_pushing ?? false),
    },
    { value: "again" as const, label: "Got it before +1" },
    { value: "restricted" as const, label: "Restricted, for heat" },
  ].slice(0, card.activity === "acquire" ? undefined : 2);
  const coin = purse === "crew" ? "crew" : "own";
  return (
    <>
      {rolling && (
        <>
          <Choices
            label="Terms"
            choices={terms}
            chosen={terms.map(({ value }) => value).filter((term) => card[term])}
            onChoose={(term) => send("activity.terms", { card: card.id, [term]: !card[term] })}
          />
          {card.bar_to_pushing && <p class="dim">{card.bar_to_pushing}</p>}
          <ExtraActivity character={character} chosen={purse} onChoose={setPurse} />
          <Caution move={rolling} />
        </>
      )}
      {buying && <Purses coinOnly character={character} chosen={coin} onChoose={setPurse} />}
      <div class="actions">
        <MoveButton move={move("activity.cancel", card.id)} look="button quiet">
          Cancel
        </MoveButton>
        <MoveButton move={buying} args={{ purse: coin }} busy={settling} />
        <MoveButton move={rolling} args={{ purse }} look="button primary" />
        <MoveButton move={move("activity.finish", card.id)} look="button primary" busy={settling} />
      </div>
    </>
  );
}

const EXCESSES: Record<OverindulgenceView["excesses"][number], [string, string]> = {
  entanglement: ["Draw trouble", "Another entanglement"],
  heat: ["Talk too much", "More heat"],
  vanish: ["Vanish for weeks", "Come back healed"],
  purveyor: ["Get cut off", "Find a new purveyor"],
};

export function OverindulgenceCard({ card }: { card: OverindulgenceView }) {
  const character = characterOf(card.character);
  const choosing = move("vice.overindulge", card.id);
  return (
    <Card card={card} tone="hurt" labels={["Overindulgence", character?.name]}>
      <p class="headline">{character?.name} goes too far. How?</p>
      <ForPlayer of={character}>
        <Choices
          label="What happens"
          look="tile"
          choices={card.excesses.map((value) => ({
            value,
            label: EXCESSES[value][0],
            gloss: EXCESSES[value][1],
          }))}
          busy={choosing?.busy}
          onChoose={(excess) => choosing?.make({ excess })}
        />
      </ForPlayer>
    </Card>
  );
}
